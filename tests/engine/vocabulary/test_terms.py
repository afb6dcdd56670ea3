from collections import Counter

import pytest

from hermes_resume.engine.vocabulary import canonical, find_term, implied_by
from hermes_resume.engine.vocabulary.catalog import read_terms, terms


def test_no_term_is_listed_twice():
    names = Counter(term.spellings[0].name for term in read_terms())
    assert [name for name, count in names.items() if count > 1] == []


def test_every_spelling_leads_to_its_own_term():
    spellings = [spelling for term in terms().values() for spelling in term.spellings]
    assert [spelling.text for spelling in spellings if canonical(spelling.text) != spelling.name] == []


def test_broader_terms_exist_and_form_no_circle():
    assert {name for term in terms().values() for name in term.broader} - terms().keys() == set()
    assert [name for name in terms() if name in implied_by(name)] == []


@pytest.mark.parametrize(
    ("text", "term", "expected"),
    [
        ("Tuned Postgres and k8s", "Kubernetes", ["k8s"]),
        ("Ran SQL Server", "SQL", ["SQL"]),
        ("Led data visualisation", "Data visualization", ["data visualisation"]),
        ("Moved to Python3", "Python", ["Python3"]),
        ("Scaffolded a bell tower", "Scaffolding", ["Scaffolded"]),
        ("Wrote JavaScript", "Java", []),
        ("Wrote C++ and C#", "C", []),
        ("Chose NoSQL", "SQL", []),
        ("See https://example.com/kafka", "Kafka", []),
    ],
)
def test_a_term_is_found_as_a_whole_by_any_spelling(text, term, expected):
    assert [text[start:end] for start, end in find_term(text, term)] == expected
