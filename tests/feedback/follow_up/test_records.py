from feedback.proposals.deciding import reject
from feedback.proposals.inbox import pending_proposals
from pool.edits import SetPolicy
from pool.revisions import revert
from tests.following import applied, proposed


def lines(count):
    return SetPolicy(field="gate.min_lines", value=count)


def test_people_come_first_then_proposers_by_their_record(candidate, django_assert_num_queries):
    applied(candidate, lines(2), proposer="accepted")
    revert(applied(candidate, lines(3), proposer="reverted"), author="oli", reason="No")
    reject(proposed(candidate, lines(4), proposer="rejected"), author="oli")
    order = ["", "accepted", "new", "rejected", "reverted"]
    for proposer in reversed(order):
        proposed(candidate, lines(5), proposer=proposer)

    with django_assert_num_queries(3):
        assert [proposal.proposer for proposal in pending_proposals(candidate)] == order
