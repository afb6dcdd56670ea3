import pytest

from hermes_resume.engine.llm.rewording.form import line_faults, phrase_faults, summary_faults, tidied

OWN = "Wrote C* drivers for <200 ms lookups"


@pytest.mark.parametrize(
    "given",
    [f"- {OWN}.", "**Wrote** C* drivers\nfor <200 ms `lookups`", f"I w{OWN[1:]}.", f"\u202e{OWN}\u200b\x00"],
)
def test_decoration_goes_and_the_candidates_own_signs_stay(given):
    assert tidied(given, OWN) == OWN
    assert not list(line_faults(OWN, OWN))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Wrote <b>drivers</b> for lookups", "markup"),
        ("Wrote [drivers](https://example.com)", "markup"),
        ("Wrote drivers for lookups 🚀", "markup"),
        ("Wrote drivers that we used for lookups", "pronoun"),
        ("Wrote drivers for her lookups", "pronoun"),
        (f"{OWN} {OWN} {OWN}", "too_long"),
        ("Write drivers for lookups", "tense"),
        ("Wrote code", "too_short"),
        ("It made lookups through drivers", "dangling"),
    ],
)
def test_text_unfit_for_a_resume_is_refused(text, kind):
    assert kind in {fault.kind for fault in line_faults(text, OWN)}


def test_a_summary_is_a_sentence_at_least_and_two_lines_at_most():
    assert [fault.kind for fault in summary_faults("Wrote drivers.", OWN)] == ["too_short"]
    assert [fault.kind for fault in summary_faults("Wrote drivers. " * 20, OWN)] == ["too_long"]


@pytest.mark.parametrize(
    ("text", "phrase", "found"),
    [
        ("Leveraging caches", "leverage", ["Leveraging"]),
        ("A results-driven clerk", "results driven", ["results-driven"]),
        ("Wrote drivers — fast", "—", ["—"]),
        ("Opened the warehouse", "use", []),
        ("Sold for Robust Robotics", "robust", []),
        ("Wrote drivers", "drivers", []),
    ],
)
def test_an_avoided_phrase_is_found_in_any_form_but_not_in_names_or_own_words(text, phrase, found):
    assert [fault.words for fault in phrase_faults(text, OWN, [phrase], ["Robust Robotics"])] == found
