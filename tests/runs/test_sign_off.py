import pytest

from hermes_resume.engine.values.resume import Citation
from hermes_resume.jobs.intake import submit_posting
from hermes_resume.jobs.listing import review_queue
from hermes_resume.jobs.models import JobPosting, Pile
from hermes_resume.jobs.status import tally
from hermes_resume.runs.finishing import fail, outcome_of
from hermes_resume.runs.models import Run
from hermes_resume.runs.sign_off import accept, agree_with_skip, send_back, withdraw
from hermes_resume.runs.submit import rerun
from pool.errors import ConflictError, UserError
from tests.conftest import BACKEND_JOB, NURSING_JOB, TODAY
from tests.people import member
from tests.sample_jobs import edit, run_again, set_gate


@pytest.fixture
def ana(candidate):
    return member(candidate, "reviewer", "ana")


@pytest.fixture
def ben(candidate):
    return member(candidate, "reviewer", "ben")


def waiting_for(user, pile=Pile.RESUMES):
    return [job.latest_run for job in review_queue(user, user.memberships.values("candidate"), pile)]


def test_one_acceptance_makes_a_resume_fit_to_send_and_leaves_the_run_as_it_is(run_posting, ana, ben):
    run = run_posting()
    before = Run.objects.values().get()
    assert (tally(run).fit_to_send, waiting_for(ben)) == (False, [run])
    accept(run, ana)
    assert (tally(run).fit_to_send, waiting_for(ben), Run.objects.values().get()) == (True, [], before)


def test_the_policy_can_ask_for_several_different_people(candidate, run_posting, ana, ben):
    set_gate(candidate, acceptances=2)
    run = run_posting()
    accept(run, ana)
    accept(run, ana)
    assert (tally(run).fit_to_send, waiting_for(ana), waiting_for(ben)) == (False, [], [run])
    accept(run, ben)
    assert JobPosting.objects.get().review == "fit_to_send"


def test_sending_back_outweighs_acceptance_until_that_person_changes_their_mind(run_posting, ana, ben):
    run = run_posting()
    accept(run, ana)
    send_back(run, ben, "Too long")
    assert JobPosting.objects.get().review == "sent_back"
    accept(run, ben)
    assert [(said.verdict, said.reason) for said in tally(run).sign_offs] == [("accepted", "")] * 2
    withdraw(run, ana)
    assert tally(run).fit_to_send
    withdraw(run, ben)
    assert waiting_for(ana) == [run]


def test_a_held_resume_can_be_sent_back_but_not_accepted(candidate, run_posting, ana):
    set_gate(candidate, min_lines=50)
    run = run_posting()
    with pytest.raises(UserError, match="held"):
        accept(run, ana)
    send_back(run, ana)
    assert tally(run).review == "sent_back"


def test_a_skip_is_agreed_with_once_for_the_same_reasons(run_posting, finish_runs, ana):
    run = run_posting(NURSING_JOB)
    assert (waiting_for(ana), waiting_for(ana, Pile.SKIPPED)) == ([], [run])
    for verb in (accept, send_back):
        with pytest.raises(UserError, match="no resume"):
            verb(run, ana)
    agree_with_skip(run, ana)
    assert tally(run_again(run, finish_runs)).review == "agreed"
    forced = run_again(run, finish_runs, force=True)
    assert waiting_for(ana) == [forced]
    with pytest.raises(UserError, match="wasn't skipped"):
        agree_with_skip(forced, ana)


def test_a_new_run_starts_afresh_unless_it_prints_the_same_resume(candidate, run_posting, finish_runs, ana):
    first = run_posting()
    accept(first, ana)
    assert tally(run_again(first, finish_runs)).fit_to_send
    edit(candidate, op="hide_fact", fact="queries")
    changed = run_again(first, finish_runs)
    assert (tally(first).acceptances, tally(changed).acceptances, waiting_for(ana)) == (1, 0, [changed])


def test_what_does_not_print_is_no_part_of_the_outcome(run_posting):
    report = run_posting().report
    resume = report.resume.model_copy(update={"summary_facts": (Citation(id="a", text="b"),)})
    explained = report.model_copy(update={"resume": resume}).model_dump_json().replace('"why":"', '"why":"Also: ')
    assert outcome_of(report.model_validate_json(explained)) == outcome_of(report)


def test_a_run_that_has_been_replaced_takes_no_sign_off(run_posting, ana):
    run = run_posting()
    rerun(run.posting, today=TODAY)
    with pytest.raises(ConflictError, match="rerun"):
        accept(run, ana)
    assert waiting_for(ana) == []


def test_a_failed_run_stays_in_sight(candidate, ana):
    run = submit_posting(candidate, BACKEND_JOB, today=TODAY)
    fail(run, "The engine crashed.")
    assert waiting_for(ana) == [run]
