"""Run by test_limits: gives each reader more than it takes, under a cap, and prints what each one said."""

import json
import resource
import zipfile
from datetime import date
from io import BytesIO
from pathlib import Path
from tempfile import NamedTemporaryFile

import pypdfium2

from feedback.evaluation.judging.scenario import parse_scenarios
from feedback.playbooks.file import read_playbook
from hermes_resume.convert import convert_resume
from hermes_resume.engine.claims import check_claim
from hermes_resume.engine.claims.files import read_claims
from hermes_resume.engine.posting.files.reading import read_upload
from pool.errors import UserError
from pool.folder.entries import read_entry

MEMORY_BYTES = 1024 * 2**20
CPU_SECONDS = 30

DEEP = "[" * 100_000
ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
# Few values, but each is a long text.
LONG_ALIASES = f"cv:\n  name: &a {'word ' * 18_000}\n  sections:\n    summary: [{'*a, ' * 2000}]"


def archive(megabytes):
    saved = BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("word/document.xml", b" " * megabytes * 10**6)
    return saved.getvalue()


def pdf(pages):
    document, saved = pypdfium2.PdfDocument.new(), BytesIO()
    for _ in range(pages):
        document.new_page(612, 792)
    document.save(saved)
    return saved.getvalue()


def upload(text, name):
    return " ".join(str(item) for _, items in read_upload(text.encode(), name) for item in items)


def scenarios(text):
    return parse_scenarios(text, "suite.jsonl", date(2026, 3, 9))


def expecting(expect):
    return scenarios(json.dumps({"job_description": "Python developer", "expect": expect}))


def claims(text):
    with NamedTemporaryFile("w") as file:
        print(text, file=file, flush=True)
        return read_claims(Path(file.name))


CASES = {
    "long posting": lambda: upload("word " * 1_000_000, "job.txt"),
    "large page": lambda: upload("<p>word</p>" * 600_000, "job.html"),
    "crowded page": lambda: upload("<html><body>" + "<p><a href=/>word</a></p>" * 10_000, "job.html"),
    "deep posting": lambda: upload(DEEP, "jobs.jsonl"),
    "deep scenario": lambda: scenarios(DEEP),
    "wrong file of scenarios": lambda: scenarios("{}\n" * 3_000_000),
    "wrong ids in a scenario": lambda: expecting({"decision": "pass", "shows": [1] * 2_000_000}),
    "wrong keys in a scenario": lambda: expecting(dict.fromkeys(range(500_000), 1)),
    "wrong file of claims": lambda: claims("{}\n" * 3_000_000),
    "large resume": lambda: convert_resume(b"a" * 10_000_001, "cv.txt"),
    "long resume": lambda: convert_resume(b"- word\n" * 1_000_000, "cv.md"),
    "many pages": lambda: convert_resume(pdf(500), "cv.pdf"),
    "archive": lambda: convert_resume(archive(31), "cv.docx"),
    "deep JSON Resume": lambda: convert_resume(DEEP.encode(), "cv.json"),
    "deep YAML": lambda: read_playbook(DEEP.encode(), "playbook.yaml"),
    "aliases": lambda: read_playbook(ALIASES.encode(), "playbook.yaml"),
    "aliases in front matter": lambda: read_entry(f"---\n{ALIASES}---\n", "job.md", "work_experience"),
    "aliases of long text": lambda: convert_resume(LONG_ALIASES.encode(), "cv.yaml"),
    "large playbook": lambda: read_playbook(b"#" * 250_001, "playbook.yaml"),
    "long evidence": lambda: check_claim("Cut costs by 45%.", ["45% " * 100_000]),
}

if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    for name, case in CASES.items():
        try:
            said = case()
        except UserError as error:
            said = error
        print(json.dumps([name, str(said)[-500:]]), flush=True)
