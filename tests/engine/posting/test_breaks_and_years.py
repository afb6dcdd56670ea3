import pytest

from hermes_resume.engine.posting.breaks import split_line
from hermes_resume.engine.posting.ordinary import is_ordinary
from hermes_resume.engine.posting.years import years_named


@pytest.mark.parametrize(
    ("line", "pieces"),
    [
        ("Must be U.S. Based. Apply now", ["Must be U.S. Based.", "Apply now"]),
        ("Knows SQL, R, etc. Travel is rare", ["Knows SQL, R, etc.", "Travel is rare"]),
        ("Free lunch (daily!)Paid leave", ["Free lunch (daily!)", "Paid leave"]),
        ("Based in Minneapolis/St. Paul with ASP.NET", ["Based in Minneapolis/St. Paul with ASP.NET"]),
    ],
)
def test_a_line_splits_where_a_sentence_ends(line, pieces):
    assert split_line(line) == pieces


@pytest.mark.parametrize(("word", "ordinary"), [("Trainers", True), ("Applied", True), ("Excel", False)])
def test_a_form_of_an_everyday_word_is_ordinary_and_a_name_with_its_stem_is_not(word, ordinary):
    assert is_ordinary(word) == ordinary


@pytest.mark.parametrize(
    ("written", "years"), [("three (3)", 3), ("two-three", 2), ("sixteen", 16), ("twenty-five", 25), ("2.5", 2)]
)
def test_years_are_read_however_they_are_written(written, years):
    assert years_named(f"At least {written} years of experience") == years
