from feedback.proposals.deciding import reject
from pool.revisions import create_candidate
from tests import builders
from tests.feedback.sweep.reviews import reviewed, summaries, swept
from tests.sample_jobs import edit


def test_too_strict_a_threshold_is_lowered_by_one_proposal(candidate):
    edit(candidate, op="set_policy", field="screening.pass_score", value=99)
    reviewed(candidate)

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

    fields = [one.field for proposal in (first, second) for one in proposal.edits]
    assert fields == ["screening.weights.preferred_signals", "screening.pass_score"]


def test_a_weight_moves_with_the_threshold_where_neither_is_enough_alone(candidate):
    edit(candidate, op="set_profile", field="preferred_signals", value=["ocean science"])
    edit(candidate, op="set_policy", field="screening.weights.preferred_signals", value=100)
    edit(candidate, op="set_policy", field="screening.pass_score", value=99)
    reviewed(candidate)
    unwanted = "We do ocean science.\n\nRequirements:\n- Python\n- Rust\n- Kafka\n- Terraform"
    reviewed(candidate, job_description=unwanted, decision="skip")

    proposal = swept(candidate).proposals.get()

    moved = {one.field: one.value for one in proposal.edits}
    assert moved.keys() == {"screening.pass_score", "screening.weights.preferred_signals"}
    assert moved["screening.weights.preferred_signals"] == 10
    assert "1 better and none worse" in proposal.expected
    reject(proposal, author="oli")
    assert summaries(swept(candidate)) == []


def test_a_selection_weight_moves_when_it_brings_the_lines_that_were_asked_for(db):
    wanted = builders.fact("Looked after the staff library.", id="library")
    rival = builders.project("Cut hosting costs by 40%, saving $9,000 a year.", name="Thrift", start=2020, end=2020)
    policy = {"selection": {"max_projects": 1, "impact_weight": 100}}
    job = builders.job("Built an API in Python and Django on PostgreSQL.", title="Backend Engineer")
    inputs = builders.inputs(job, rival, builders.project(wanted), policy=policy)
    candidate = create_candidate("noor", inputs, author="oli")
    reviewed(candidate, 2, shows=["library"])

    proposal = swept(candidate).proposals.get(proposer="search")

    assert [(one.field, one.value) for one in proposal.edits] == [("selection.impact_weight", 0)]
    assert "2 better and none worse" in proposal.expected


def test_a_set_up_that_reviewers_agree_with_is_left_alone(candidate):
    reviewed(candidate, 3)

    assert summaries(swept(candidate)) == []
