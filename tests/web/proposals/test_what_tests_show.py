"""What the pages say of a proposal's tests: their status, the cause of a loss, and the model's bill."""

import re

from django.urls import reverse

from feedback.evaluation.judging.scenario import Expectation
from feedback.insights.spending import recent_spending
from pool.edits import HideFact
from pool.revisions import apply_edits
from tests.following import proposed
from tests.model_server import completion
from tests.suites import add_suite, make_too_strict, tuning
from tests.writers import writing


def test_a_refused_approval_leaves_the_page_as_it_was(operator, candidate):
    refused = operator.post(reverse("approve", args=[tuning(candidate, 50).pk]))

    assert "it needs a reason" in refused.text
    assert "Reason (needed to approve it" in refused.text
    assert "Unproven" not in refused.text
    assert "(optional)" not in refused.text


def test_a_worse_job_is_put_down_only_to_what_changed(operator, candidate, finish_tasks):
    apply_edits(candidate, [HideFact(fact="mentoring")], author="oli", reason="Private")
    (scenario,) = add_suite(candidate, 1, 0, Expectation(decision="pass", shows=("mentoring",)))
    proposal = proposed(candidate, HideFact(fact="tracking"))
    finish_tasks()

    for address in (reverse("proposal", args=[proposal.pk]), reverse("case", args=[proposal.pk, scenario.pk])):
        page = operator.get(address).text
        assert ">Worse<" in page
        assert re.findall(r"✗</span> (\w+)", page) == ["Covers"]
        assert "Unmet with or without this change: Shows “Mentored" in page


def test_the_models_page_counts_the_tokens_of_tests(endpoint, operator, candidate, finish_tasks):
    make_too_strict(candidate)
    add_suite(candidate, 1, 0)
    endpoint.answer = writing({})
    tuning(candidate)
    finish_tasks()
    (tested,) = recent_spending(candidate)
    assert tested.calls == len(endpoint.requests) == 3
    assert tested.tokens > 0

    endpoint.answer = lambda body: completion('{"ready": true}', tokens=(30, 4))
    page = operator.post("/c/noor/settings/model").text

    assert f"Tests in the last 30 days: 4 calls and {tested.tokens + 34:,} tokens" in page


def test_a_reply_that_was_paid_for_and_cut_short_is_counted_and_never_reused(endpoint, candidate, finish_tasks):
    make_too_strict(candidate)
    add_suite(candidate, 1, 0)
    endpoint.answer = lambda body: completion('{"li', finish_reason="length", tokens=(900, 50))
    tuning(candidate)
    finish_tasks()
    assert [(spent.calls, spent.tokens) for spent in recent_spending(candidate)] == [(1, 950)]

    endpoint.answer = writing({})
    again = tuning(candidate)
    finish_tasks()

    assert again.latest_evaluation.status == "complete"
