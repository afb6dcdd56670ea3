"""Whatever a file holds, its reader gives a result or names the problems."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pool.errors import FileProblemsError, UserError
from pool.folder import read_entry
from pool.folder.statements import Ids
from pool.folder.uploads import read_pasted
from pool.folder.yaml_models import read_model
from pool.periods import format_period, parse_day, parse_period
from pool.schema.policy import Policy
from pool.schema.profile import Profile

QUICK = settings(max_examples=100, derandomize=True, deadline=None, database=None)
ODD = ["\0", "\ufeff", "\u0958" * 2100, "é", "²", "", "\\", "&#0;"]
MARKDOWN = [
    *["---", "===", "```", "<!--", "-->", "<!-- fact -->", "<!-- note kind=aside -->", "<!-- role id=a -->"],
    *["#", "## Role 1", "## Cook (2019 – 2021)", "## What was done", "**Private**", "-", "  -", ">", "wording:"],
    *["company: Tern", "title: Cook", "dates:", "started: 2021", "ended: 2019", "skills:", "id:", "type:", "url:"],
    *["Built a rota.", "It cut waste by 9%.", "It never shipped.", "Cannot prove:", "[a](b)", "I", "(", ";", ","],
]
YAML = [
    *["name: Jo", "skills:", "provable:", "with_framing:", "search:", "countries:", "links:", "education:", "school:"],
    *["certifications:", "expires:", "minimum_salary:", "terms:", "lessons:", "page:", "pages:", "Feb 2030", "9k"],
    *[
        "-",
        "[",
        "]",
        "{",
        "}",
        "[]",
        "&a",
        "*a",
        "?",
        "!!set",
        "---",
        "~",
        "'",
        '"\\ud800"',
        '"\\U99999999"',
        "%YAML 1.9",
    ],
]
DATES = ["Jan", "may", "2019", "2100", "'99", "01", "13", "31", "-", "/", "to", "since", "now", "Q1", "(", ")", "٢"]


def texts(pieces):
    joints = st.sampled_from(["\n", "\n", "\n  ", " ", ""])
    return st.lists(st.tuples(st.sampled_from(pieces + ODD), joints).map("".join), max_size=14).map("".join)


@QUICK
@given(texts(MARKDOWN), st.sampled_from(["work_experience", "personal_project"]))
def test_an_entry(text, entry_type):
    with suppress(FileProblemsError):
        assert read_entry(text, "tern.md", entry_type).entry.roles


@QUICK
@given(texts(MARKDOWN))
def test_pasted_bullets(text):
    with suppress(FileProblemsError):
        facts, _ = read_pasted(text, Ids("tern", set()))
        assert {fact.follows for fact in facts} <= {None, *(fact.id for fact in facts)}


@pytest.mark.parametrize("model", [Profile, Policy])
@QUICK
@given(texts(YAML))
def test_settings(model, text):
    with suppress(FileProblemsError):
        value = read_model(model, text, "settings.yaml")
        assert model.model_validate_json(value.model_dump_json()) == value


@QUICK
@given(texts(DATES))
def test_dates(text):
    with suppress(UserError):
        parse_day(text)
    try:
        period = parse_period(text)
    except UserError:
        return
    assert parse_period(format_period(period)) == period
