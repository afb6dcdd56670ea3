from feedback.proposals import reject
from tests.feedback.sweep.reviews import reviewed, summaries, swept
from tests.jobs import edit


def test_too_strict_a_threshold_is_lowered_by_one_proposal(candidate):
    edit(candidate, op="set_policy", field="screening.pass_score", value=99)
    reviewed(candidate, 2)

    assert summaries(swept(candidate)) == ["Change the score that passes from 99 to 40."]
    assert summaries(swept(candidate)) == []


def test_a_threshold_stops_short_of_the_jobs_that_are_rightly_skipped(candidate):
    reviewed(candidate, 2, job_description="Requirements:\n- 9+ years of experience\n- Python and Django")
    reviewed(candidate, 2, job_description="Requirements:\n- 11+ years of experience\n- Python", decision="skip")

    (proposal,) = swept(candidate).proposals.all()

    assert [(one.field, one.value) for one in proposal.edits] == [("screening.years_tolerance", 3)]


def test_a_rejected_setting_gives_way_to_the_next_best(candidate):
    edit(candidate, op="set_profile", field="preferred_signals", value=["ocean science"])
    edit(candidate, op="set_policy", field="screening.weights.preferred_signals", value=100)
    edit(candidate, op="set_policy", field="screening.pass_score", value=70)
    reviewed(candidate, 2)
    first = swept(candidate).proposals.get()
    reject(first, author="oli")

    second = swept(candidate).proposals.get()

    assert first.edits[0].field == "screening.pass_score"
    assert second.edits[0].field.startswith("screening.weights.")


def test_a_set_up_that_reviewers_agree_with_is_left_alone(candidate):
    reviewed(candidate, 3)

    assert summaries(swept(candidate)) == []
