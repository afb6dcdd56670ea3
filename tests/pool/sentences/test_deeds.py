from pathlib import Path

import pytest

from pool.sentences import is_deed, leans_on_neighbour, split_sentences


def examples(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def test_plain_deeds_of_any_profession_are_facts():
    assert [sentence for sentence in examples("deeds.txt") if not is_deed(sentence)] == []


def test_asides_caveats_and_private_remarks_are_not():
    assert [sentence for sentence in examples("asides.txt") if is_deed(sentence)] == []


@pytest.mark.parametrize(
    "sentence",
    [
        "It handles 9,000 bookings a week.",
        "I moved it to a cheaper host.",
        "Translated them into Polish",
        "Showed the receptionist how to update it",
        "This cut waste by a fifth.",
        "Two other branches adopted the checklist.",
        "Used by 40 schools",
        "Did the same for the night shift",
        "Tested and shipped it in a month",
    ],
)
def test_a_sentence_that_needs_an_earlier_one_leans(sentence):
    assert leans_on_neighbour(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "Found a billing error and traced it to a rounding rule",
        "Rewrote the importer to make it 9 times faster",
        "Trained 12 cashiers, 4 of them new to retail",
        "Ran IT support for a charity",
        "Made it easier to book a room by phone",
        "Resized the array without taking it offline",
        "Closed 30 deals this year",
        "Late deliveries fell from 12% to 3%.",
    ],
)
def test_a_sentence_that_explains_its_own_pronouns_stands_alone(sentence):
    assert not leans_on_neighbour(sentence)


@pytest.mark.parametrize(
    "sentences",
    [
        ["Worked at St. Brendan's with Dr. Ito.", "Cut waits to 1.5 hours."],
        ["Opened by 5 a.m.", "I also closed."],
        ["Wrote reports in R.", "Taught them to J. Moreau, e.g. Shiny apps."],
        ["Sold to U.S. Navy yards and Fenn Inc. in bulk.", "40 reordered!", "It grew."],
        ["Ported Node.js to .NET 8."],
    ],
)
def test_sentences_split_at_their_ends_only(sentences):
    assert split_sentences(" ".join(sentences)) == sentences
