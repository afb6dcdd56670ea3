import pytest
from django.urls import reverse
from django.utils import timezone

from feedback.follow_up.schedule import check, check_now
from feedback.follow_up.verifying import follow_up_of, unsettled
from feedback.insights.cycles import applied_in
from feedback.insights.experiments import experiments_of, newest_first
from feedback.proposals.deciding import approve
from feedback.proposals.inbox import proposer_records
from feedback.proposals.saving import save_revert
from feedback.reviews.remarks import give_feedback
from hermes_resume.queue.tasks import schedule_of
from pool.edits import HideFact
from pool.models import undone_revisions
from pool.revisions import current_revision
from tests.following import SKIP_EVERYTHING, applied
from tests.people import client_of, member


def revert_in_turn(candidate, *numbers):
    for number in numbers:
        save_revert(candidate.revisions.get(number=number), author="oli", reason="On second thoughts")


@pytest.mark.parametrize(
    ("reverted", "undone"),
    [
        ((), {}),
        ((2,), {2: 3}),
        ((2, 3), {3: 4}),
        ((2, 3, 4), {2: 5, 4: 5}),
        ((2, 3, 4, 5), {3: 6, 5: 6}),
        ((2, 3, 2), {2: 5, 4: 5}),
        ((2, 3, 2, 3), {3: 6, 5: 6}),
    ],
)
def test_a_revision_is_undone_only_while_its_edits_are_out_of_force(candidate, revise, reverted, undone):
    revise(HideFact(fact="queries"))
    revert_in_turn(candidate, *reverted)

    assert undone_revisions(candidate.pk) == undone
    assert current_revision(candidate).inputs.find_fact("queries").fact.hidden == (2 not in undone)


@pytest.mark.parametrize(("reverted", "is_undone"), [((2,), True), ((2, 3), False), ((2, 3, 4), True)])
def test_every_page_and_figure_agrees_on_what_is_undone(candidate, run_posting, reverted, is_undone):
    client, run = client_of(member(candidate)), run_posting()
    sweep = candidate.sweeps.create(revision=run.revision, finished_at=timezone.now())
    proposal = give_feedback(run, author="rowan", comment="Private", edits=[HideFact(fact="queries")]).proposal
    candidate.proposals.update(proposer="search")
    revision = approve(proposal, author="oli")
    revert_in_turn(candidate, *reverted)
    page = client.get(reverse("revision", args=["noor", 2])).text

    says_undone = {
        "revision": "Undone by" in page,
        "revert button": "Undo this" not in page,
        "proposal": "Undone by" in client.get(reverse("proposal", args=[proposal.pk])).text,
        "remark": ">undone</a>" in client.get(f"/runs/{run.id}").text,
        "experiment": experiments_of(newest_first(candidate))[0].outcome == "reverted",
        "cycle": not applied_in(sweep).exists(),
        "record": proposer_records(candidate)["search"].reverted == 1,
        "follow-up": follow_up_of(revision).settled,
        "checks": not unsettled(candidate).exists(),
    }
    assert says_undone == dict.fromkeys(says_undone, is_undone)


def test_an_edit_that_is_brought_back_is_followed_up_again(candidate, finish_tasks):
    applied(candidate, SKIP_EVERYTHING)
    revert_in_turn(candidate, 2)
    check_now(candidate)
    finish_tasks()
    assert schedule_of(check, candidate.pk).next_at is None

    revert_in_turn(candidate, 3)

    assert schedule_of(check, candidate.pk).next_at is not None
