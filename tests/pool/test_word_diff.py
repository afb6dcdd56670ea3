from hypothesis import given, settings
from hypothesis import strategies as st

from pool.word_diff import word_diff


def test_a_changed_number_is_marked_whole():
    assert word_diff("Saved $1,200 a week.", "Saved $1,900 a week.") == [
        ("same", "Saved $"),
        ("removed", "1,200"),
        ("added", "1,900"),
        ("same", " a week."),
    ]


def test_neighbouring_changed_words_are_one_change():
    assert word_diff("Led big teams well", "Joined small groups well") == [
        ("removed", "Led big teams"),
        ("added", "Joined small groups"),
        ("same", " well"),
    ]


def test_a_small_change_in_a_very_long_text_is_still_found():
    filler = "word " * 20_000

    assert word_diff(f"{filler}old {filler}", f"{filler}new {filler}")[1:3] == [("removed", "old"), ("added", "new")]


@settings(derandomize=True, deadline=None)
@given(st.text("ab .,\n", max_size=20), st.text("ab .,\n", max_size=20))
def test_the_spans_spell_out_both_texts(before, after):
    spans = word_diff(before, after)

    assert "".join(span.text for span in spans if span.kind != "added") == before
    assert "".join(span.text for span in spans if span.kind != "removed") == after
