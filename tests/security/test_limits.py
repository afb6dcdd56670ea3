import json
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from hermes_resume.accounts.keys import create_key
from tests.people import client_of, member

EXPECTED = {
    "long posting": "longer than 200,000 characters",
    "large page": "larger than 5 MB",
    "crowded page": "over 15,000 elements",
    "deep posting": "isn't valid JSON",
    "deep scenario": "isn't valid JSON",
    "wrong file of scenarios": "more than 100 problems",
    "wrong ids in a scenario": "isn't a list of fact ids",
    "wrong keys in a scenario": "more than 100 problems",
    "wrong file of claims": "more than 100 problems",
    "large resume": "larger than 10 MB",
    "long resume": "100,000 characters",
    "many pages": "20",
    "archive": "unpacks to more than 30 MB",
    "deep JSON Resume": "nested",
    "deep YAML": "nested more than 12 deep",
    "aliases": "more than 50,000 values",
    "aliases in front matter": "more than 50,000 values",
    "aliases of long text": "characters, counting what its aliases repeat",
    "large playbook": "larger than 250,000 bytes",
    "long evidence": "its facts are too long",
}


def test_input_past_a_limit_is_refused_clearly_under_a_cap_on_memory_and_time():
    command = [sys.executable, "-m", "tests.security.past_the_limits"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    said = dict(map(json.loads, done.stdout.splitlines()))

    assert said.keys() == EXPECTED.keys(), (done.returncode, done.stderr)
    assert {name: said[name] for name, words in EXPECTED.items() if words not in said[name]} == {}


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ("[" * 60 + "]" * 60, 400, "nested more than 50 deep"),
        ("[" * 100_000, 400, "nested more than 50 deep"),
        (json.dumps({"a": [[0] * 100] * 500}), 400, "more than 50,000 values"),
        (" " * 3_000_000, 413, "over the limit of 2.5 MB"),
    ],
    ids=["deep", "deeper than the stack", "crowded", "large"],
)
def test_the_api_refuses_a_body_past_a_limit(client, candidate, body, status, words):
    key = {"Authorization": f"Bearer {create_key(candidate, 'ingest')}"}
    reply = client.post("/api/job-descriptions", body, content_type="application/json", headers=key)
    assert reply.status_code == status
    assert words in reply.json()["message"]


@pytest.mark.parametrize("path", ["/api/job-files", "/c/noor/jobs/upload"])
@pytest.mark.parametrize(
    ("form", "words"),
    [
        (lambda: {"text": "a" * 3_000_000}, "over the limit of 2.5 MB"),
        (lambda: {"text": ["a"] * 3100}, "More than 3,000 fields"),
        (lambda: {"file": [SimpleUploadedFile("job.txt", b"a") for _ in range(101)]}, "Too many files"),
    ],
    ids=["text", "fields", "files"],
)
def test_a_form_past_a_limit_is_told_which(candidate, path, form, words):
    key = {"Authorization": f"Bearer {create_key(candidate, 'ingest')}"}
    reply = client_of(member(candidate)).post(path, form(), headers=key)
    assert reply.status_code == 413
    assert words in reply.text


def test_a_broken_upload_is_the_clients_fault(client, candidate):
    key = {"Authorization": f"Bearer {create_key(candidate, 'ingest')}"}
    reply = client.post("/api/job-files", "a", content_type="multipart/form-data", headers=key)
    assert reply.status_code == 400
    assert "multipart" in reply.json()["message"]


def test_an_unknown_host_is_told_of_the_setting(client):
    reply = client.get("/sign-in", headers={"Host": "resumes.example.com"})
    assert reply.status_code == 400
    assert "HERMES_PUBLIC_URL" in reply.text
