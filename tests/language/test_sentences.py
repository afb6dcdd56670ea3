import pytest

from hermes_resume.language.clauses import is_action, leans_on_neighbour
from hermes_resume.language.sentences import split_sentences


@pytest.mark.parametrize(
    ("sentence", "acts"),
    [
        ("Rewired 12 panels", True),
        ("In May I also co-taught welding.", True),
        ("Quietly oversaw the move", True),
        ("Audit 40 files a week", True),
        ("Waste fell by half.", False),
        ("Automated tests were QA's job", False),
        ("Head of the night shift", False),
    ],
)
def test_an_action_has_the_speaker_as_its_doer(sentence, acts):
    assert is_action(sentence) == acts


@pytest.mark.parametrize(
    "sentence",
    [
        "It handles 9,000 bookings a week.",
        "I moved it to a cheaper host.",
        "Translated them into Polish",
        "Showed the receptionist how to update it",
        "This cut waste by a fifth.",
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
