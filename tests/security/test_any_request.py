"""No value in any field of a form or of an API body makes the server fail."""

import random

import lxml.html
import pytest
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client

from hermes_resume.accounts.keys import create_key
from pool.ids import answer_id
from tests.conftest import BACKEND_JOB
from tests.people import client_of
from tests.site import OWNER, address, routes, sample_values

TRIES = 150
TEXTS = ["", " ", "\0", "\x1b", "\u200b", "a.b", "<b>{{", "-1", "0", "nan", "1e999", "²", "٣", "9" * 30, "9" * 5000]
TEXTS += ["0001-01-01", "9999-12-31", "2021-13", "Mar 0000 – 9999", "a\n" * 300, "\ufb2c" * 3000, "x" * 4000]
VALUES = [*TEXTS, "\ud800", None, True, -1, 2**70, 1.5, [], [[]], {}, {"": None}]

# These would fetch what is typed, or remove the samples.
NOT_SENT = {"paste", "boards", "data"}
EDITORS = {
    "profile": "section.contact section.introduction section.wanted section.unwanted section.right-to-work "
    "section.signals section.never-claim new-group. new-framing. new-education. new-certification.",
    "policy": "section.screening section.scoring section.selection section.page section.gate new-term. new-lesson.",
    "evidence": "entry.larkspur fact.tracking new-role.larkspur role.quillon-role new-note.quillon-role",
}
SUBJECTS = ["line?id=tracking", f"ask?id={answer_id('Kubernetes')}", "summary", "pass", "gate", "resume"]

EDIT = {"op": "set_profile", "field": "skills.provable.Web", "value": ["Go"]}
LESSON = {"op": "add_lesson", "lesson": {"kind": "instruction", "text": "Be brief.", "when": {"roles": ["Engineer"]}}}
EXPECT = {"decision": "pass", "shows": ["tracking"]}
LOG = {"status": "failed", "message": "Hm.", "request_id": "7", "event_type": "scrape", "source": "feed"}


@pytest.fixture
def values(candidate, run_posting):
    return sample_values(candidate, run_posting)


def forms_on(client, path):
    page = client.get(path)
    if page.status_code == 200 and page["Content-Type"].startswith("text/html") and page.text.strip():
        for form in lxml.html.fromstring(page.text).xpath("//form[@method='post']"):
            fields = {name: "" for name in form.inputs.keys() if name != "csrfmiddlewaretoken"}  # noqa: SIM118
            fields |= dict.fromkeys(form.xpath(".//*[@required]/@name"), "Built a thing")
            if fields:
                yield form.action or path, fields | {name: text for name, text in form.form_values() if text}


def with_one_odd(sample, chance, odd_values):
    if not isinstance(sample, dict | list) or not sample:
        return chance.choice(odd_values)
    changed = sample.copy()
    key = chance.choice(list(sample) if isinstance(sample, dict) else range(len(sample)))
    changed[key] = with_one_odd(sample[key] if chance.random() < 0.8 else None, chance, odd_values)
    return changed


def send_odd_values(client, samples, odd_values, **options):
    chance = random.Random(1)
    for number in range(TRIES):
        path, sample = samples[number % len(samples)]
        with transaction.atomic():
            reply = client.post(path, sent := with_one_odd(sample, chance, odd_values), **options)
            transaction.set_rollback(True)
        assert reply.status_code < 500, (path, sent)


def test_any_form(values):
    owner = client_of(User.objects.get(username=OWNER))
    pages = [address(route, values) for route in routes() if ":" not in route.name and route.name not in NOT_SENT]
    pages += [f"/c/noor/setup/{page}?edit={key}" for page, keys in EDITORS.items() for key in keys.split()]
    pages += [f"/runs/{values['run_id']}/on/{subject}" for subject in SUBJECTS]
    # A row's menu is the same form on every row.
    forms = {(path, *fields): (path, fields) for page in pages for path, fields in forms_on(owner, page)}

    assert len(forms) > 50
    send_odd_values(owner, list(forms.values()), TEXTS)


def test_any_api_body(candidate, values):
    run, posting = str(values["run_id"]), BACKEND_JOB.model_dump() | {"company_name": "Elsewhere"}
    bodies = {
        "job-descriptions": posting,
        "generated-resumes": posting | {"latex_content": "Noor", "job_description_id": str(values["posting_id"])},
        "workflow-logs": LOG,
        "workflow-logs/event": LOG,
        "feedback": {"generated_resume_id": run, "comment": "Hm.", "rating": 3, "edits": [LESSON], "expect": EXPECT},
        "inputs/edits": {"base_revision": 2, "reason": "Because.", "edits": [EDIT, LESSON]},
        "scenarios": {"posting": posting, "expect": EXPECT},
        f"proposals/{values['proposal_id']}/approve": {"reason": "Right."},
        "revisions/2/revert": {"reason": "Wrong."},
        "sweeps/schedule": {"every_hours": 24, "paused": False},
    }
    client = Client(headers={"Authorization": f"Bearer {create_key(candidate, 'operate')}"})
    samples = [(f"/api/{path}", body) for path, body in bodies.items()]
    for path, body in samples:
        with transaction.atomic():
            assert client.post(path, body, content_type="application/json").status_code < 300, path
            transaction.set_rollback(True)

    send_odd_values(client, samples, VALUES, content_type="application/json")
