import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from feedback.evaluation import scenarios
from feedback.reviews.remarks import give_feedback
from pool.edits import AddFact
from tests.conftest import BACKEND_JOB, NURSING_JOB
from tests.suites import PASS, SKIP, add_suite, make_too_strict, tuning

LINE = json.dumps({**BACKEND_JOB.model_dump(), "company_name": "Café Nord", "expect": {"decision": "pass"}})


def text(client, name, *args):
    return client.get(reverse(name, args=args)).text


def test_the_page_follows_the_test_and_offers_the_final_one(operator, reviewer, candidate, finish_tasks):
    make_too_strict(candidate)
    gaining, *_ = add_suite(candidate, 3, 5)
    add_suite(candidate, 16, 16, SKIP, name="Ward", like=NURSING_JOB)
    proposal = tuning(candidate)
    assert "hx-trigger" in text(operator, "evaluation", proposal.pk)
    finish_tasks()

    page, sentence = text(operator, "proposal", proposal.pk), "Tested on 19 past jobs: 3 better, none worse."
    assert page.index('class="changes"') < page.index(sentence) < page.index(">Approve<") < page.index("Firm")
    assert page.index("Firm") < page.index("Ward")
    assert "Firm" in text(operator, "evaluation", proposal.pk).partition('id="cases" class="stack" hx-swap-oob')[2]
    assert "hx-trigger" not in text(operator, "evaluation", proposal.pk)
    assert sentence in text(reviewer, "inbox", candidate.slug)
    assert "Run the final test" in page
    assert "Run the final test" not in text(reviewer, "proposal", proposal.pk)
    case = text(reviewer, "case", proposal.pk, gaining.pk)
    assert case.index("Skipped.") < case.index("300 depots")
    assert operator.get(reverse("case", args=[proposal.pk, scenarios.holdout(candidate)[0].pk])).status_code == 404

    operator.post(reverse("final-test", args=[proposal.pk]))
    finish_tasks()
    assert "Improved" in text(operator, "proposal", proposal.pk)


def test_unproven_tuning_needs_a_reason_and_is_marked_in_history(operator, candidate):
    approve = reverse("approve", args=[tuning(candidate, 50).pk])
    assert operator.post(approve).status_code == 422

    assert "Unproven" in operator.post(approve, {"reason": "A hunch."}, follow=True).text
    assert text(operator, "history", candidate.slug).count("Unproven") == 1
    assert "Unproven" in text(operator, "revision", candidate.slug, 2)


def test_accepting_leaves_a_scenario_that_an_operator_can_change_and_retire(operator, candidate, run_posting):
    operator.post(reverse("accept", args=[run_posting().pk]))
    scenario = candidate.scenarios.get()
    assert "Should get a resume" in text(operator, "scenarios", candidate.slug)

    address = reverse("scenario", args=[scenario.pk])
    assert operator.post(address, {"decision": "pass", "shows": "tides", "omits": "tides"}).status_code == 422
    assert "showing 1 chosen fact" in operator.post(address, {"decision": "pass", "shows": "tides"}, follow=True).text
    operator.post(reverse("scenario-retire", args=[scenario.pk]))
    assert "No scenarios yet" in text(operator, "scenarios", candidate.slug)


def test_a_pasted_scenario_makes_no_job(operator, candidate):
    operator.post(reverse("scenario-new", args=[candidate.slug]), {**NURSING_JOB.model_dump(), "decision": "skip"})
    assert (candidate.scenarios.get().expect, candidate.postings.count()) == (SKIP, 0)


@pytest.mark.parametrize("retired", [False, True])
def test_adding_a_posting_again_is_refused_with_a_link_to_its_scenario(operator, candidate, retired):
    scenario = scenarios.add_posting(candidate, NURSING_JOB, SKIP, author="oli")
    scenarios.set_retired(scenario, retired, author="oli")

    reply = operator.post(reverse("scenario-new", args=["noor"]), {**NURSING_JOB.model_dump(), "decision": "pass"})

    assert (reply.status_code, "already a scenario" in reply.text) == (422, True)
    assert reverse("scenario", args=[scenario.pk]) in reply.text
    scenario.refresh_from_db()
    assert (scenario.expect, scenario.retired_at is not None) == (SKIP, retired)


def test_saving_a_scenario_keeps_it_retired_and_keeps_a_wish_for_a_waiting_fact(operator, candidate, run_posting):
    new_fact = AddFact(role="larkspur-role", text="Ran the Kubernetes cluster for six teams.", id="cluster")
    give_feedback(run_posting(), author="rowan", comment="I did this", edits=[new_fact])
    scenario = candidate.scenarios.get()
    scenarios.set_retired(scenario, True, author="oli")

    wanted = {"decision": "pass", "shows": ["cluster", "tides"]}
    page = operator.post(reverse("scenario", args=[scenario.pk]), wanted, follow=True).text

    assert "It stays retired" in page
    assert "I did this" in page
    assert candidate.scenarios.exclude(retired_at=None).get().shows == ["cluster", "tides"]


@pytest.mark.parametrize(
    ("encoding", "imported"), [("utf-8", [PASS]), ("utf-8-sig", [PASS]), ("utf-16", [PASS]), ("utf-16-le", [])]
)
def test_importing_a_file(operator, candidate, encoding, imported):
    file = SimpleUploadedFile("mine.jsonl", f"{LINE}\r{LINE}\r\n".encode(encoding))
    reply = operator.post(reverse("scenarios-import", args=[candidate.slug]), {"file": file})
    assert [scenario.expect for scenario in candidate.scenarios.all()] == imported
    assert imported or "UTF-8" in reply.text
