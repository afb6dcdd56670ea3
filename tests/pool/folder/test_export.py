import tempfile
from itertools import count
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from pool.errors import FileProblemsError, UserError
from pool.folder import read_candidate, write_candidate
from pool.periods import runs_backwards
from pool.schema.base import one_line
from pool.schema.evidence import Entry, Fact, Month, Note, NoteKind, Period, Role
from pool.schema.inputs import Inputs
from pool.schema.policy import Lesson, Policy, Term
from pool.schema.profile import Certification, Education, Profile, Search, Skills
from pool.schema.sections import EntryType

AWKWARD = [
    *"*_`[]()<>\\&!#|,;:-•·~'\" ",
    *("**", "__x__", "<!--", "-->", "<!-- fact -->", "<b>", "&amp;", "```", "---", "[a](b)", "1. ", "a", "é", "ש", " "),
    *("title: ", "wording: ", "Cannot prove: ", "I was laid off. ", "null", "NO", "none", "2020", "https://a.example"),
]
pieces = st.sampled_from(AWKWARD) | st.characters(exclude_categories=["Cc", "Cs"])
text = st.lists(pieces, max_size=6).map("".join).map(one_line)
filled = text.filter(bool)
months = st.none() | st.builds(Month, year=st.integers(1900, 2100), month=st.none() | st.integers(1, 12))
periods = st.builds(Period, start=months, end=months, ongoing=st.booleans()).filter(lambda p: not runs_backwards(p))


def few(items, min_size=0):
    return st.lists(items, min_size=min_size, max_size=2).map(tuple)


@st.composite
def any_inputs(draw):
    numbers = count()
    ids = st.sampled_from(["", "-", "x--", "hidden", "_a_"]).map(lambda stem: f"{stem}{next(numbers)}{stem}")
    facts = st.builds(Fact, id=ids, text=filled, hidden=st.booleans(), wording=text, follows=st.none() | ids)
    notes = st.builds(Note, id=ids, text=filled, kind=st.sampled_from(get_args(NoteKind)))

    def entries(type_):
        needed = filled if type_ == "work_experience" else text
        details = {"location": text, "employment_type": text, "skills": few(filled), "period": periods}
        roles = st.builds(Role, id=ids, title=needed, facts=few(facts), notes=few(notes), **details)
        return st.builds(Entry, id=ids, type=st.just(type_), company=needed, name=text, url=text, roles=few(roles, 1))

    groups, framings = st.dictionaries(filled, few(filled), max_size=2), st.dictionaries(filled, text, max_size=2)
    profile = st.builds(
        Profile,
        name=filled,
        phone=text,
        links=few(filled),
        years_of_experience=st.none() | st.floats(0, 80),
        search=st.builds(Search, countries=few(st.sampled_from(["NO", "NA", "GB"])), places=few(filled)),
        skills=st.builds(Skills, provable=groups, with_framing=framings),
        education=few(st.builds(Education, school=filled, dates=text)),
        certifications=few(st.builds(Certification, name=filled, expires=st.none() | st.dates())),
    )
    lessons = st.builds(Lesson, id=ids, fact=st.none() | ids, text=text, retired=text)
    policy = st.builds(Policy, terms=few(st.builds(Term, name=filled, aliases=few(filled))), lessons=few(lessons))
    pool = few(st.sampled_from(get_args(EntryType)).flatmap(entries), 1)
    return draw(st.builds(Inputs, profile=profile, entries=pool, policy=policy, tombstones=few(facts)))


# Shrinking a value this large takes minutes, so a failure is reported as it was drawn.
@settings(
    derandomize=True, max_examples=25, deadline=None, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
)
@given(any_inputs())
def test_an_export_reads_back_as_the_same_inputs(inputs):
    with tempfile.TemporaryDirectory() as folder:
        write_candidate(inputs, Path(folder))
        assert read_candidate(Path(folder)).inputs == inputs


@pytest.fixture
def exported(tmp_path):
    role = Role(id="baker", title="Baker", facts=(Fact(id="loaves", text="Baked 300 loaves a night"),))
    entry = Entry(id="mill", type="work_experience", company="Millrace Bakery", roles=(role,))
    write_candidate(Inputs(profile=Profile(name="Jo Park"), entries=(entry,)), tmp_path)
    return next(tmp_path.glob("pool/**/*.md"))


def test_an_edited_fact_keeps_its_id_and_a_new_bullet_gets_one(exported, tmp_path):
    exported.write_text(exported.read_text().replace("300", "350") + "- Trained 2 apprentices\n")
    edited, added = (placed.fact for placed in read_candidate(tmp_path).inputs.placed_facts())
    assert (edited.id, edited.text) == ("loaves", "Baked 350 loaves a night")
    assert added.text == "Trained 2 apprentices"


def test_a_copied_line_is_refused_for_its_id(exported, tmp_path):
    exported.write_text(exported.read_text() + "- Baked buns <!-- fact id=loaves -->\n")
    with pytest.raises(FileProblemsError, match='"loaves" is already in use'):
        read_candidate(tmp_path)


def test_a_folder_with_files_in_it_is_left_alone(exported, tmp_path):
    with pytest.raises(UserError, match="isn't an empty folder"):
        write_candidate(Inputs(profile=Profile(name="Someone Else")), tmp_path)
    assert read_candidate(tmp_path).inputs.profile.name == "Jo Park"
