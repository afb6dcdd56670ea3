import pytest

from hermes_resume.language.stems import find_phrase, stems
from hermes_resume.language.words import TERM, words_in_any_script, words_of


def test_a_term_keeps_the_signs_that_change_its_meaning_and_a_word_does_not():
    text = "Co-led 3D work in C++, C# and Python 3.11"
    assert TERM.findall(text) == ["Co", "led", "3D", "work", "in", "C++", "C#", "and", "Python", "3.11"]
    assert words_of(text) == ["co", "led", "3d", "work", "in", "c", "c", "and", "python", "3", "11"]


def test_each_character_of_an_unspaced_script_is_a_word():
    assert words_in_any_script("Acme山田 Ltd") == ["acme", "山", "田", "ltd"]


def test_forms_of_a_word_share_a_stem_and_words_that_only_open_alike_do_not():
    assert stems("Taught the nurses") == stems("teaching a nurse")
    assert stems("communication").isdisjoint(stems("community"))


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("drive growth", "Drove growth by driving growth", ["Drove growth", "driving growth"]),
        ("care", "A career in careers", []),
        ("C++", "C and C++", ["C++"]),
    ],
)
def test_a_phrase_is_found_in_any_form(phrase, text, found):
    assert find_phrase(phrase, text) == found
