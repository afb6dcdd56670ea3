from hermes_resume.engine.write.joining import write_line
from tests.builders import fact

BUILT = "I built a seating planner."
USED = "It places 900 guests a week."


def test_a_follower_continues_the_sentence():
    assert write_line([fact(BUILT), fact(USED)]) == "Built a seating planner; it places 900 guests a week"


def test_a_follower_that_starts_with_a_name_keeps_its_capital():
    assert write_line([fact(BUILT), fact("Oslo adopted it.")]) == "Built a seating planner. Oslo adopted it"


def test_an_approved_wording_prints_exactly():
    assert write_line([fact(BUILT, wording="Made my own planner.")]) == "Made my own planner."


def test_a_wording_of_the_whole_line_is_not_repeated_by_its_follower():
    wording = "Built a planner that places 900 guests a week"
    assert write_line([fact(BUILT, wording=wording), fact(USED)]) == wording


def test_a_third_sentence_starts_afresh():
    facts = [fact(BUILT), fact(USED), fact("The venue kept it.")]
    assert write_line(facts) == "Built a seating planner; it places 900 guests a week. The venue kept it"
