import json

import pytest
from click.testing import CliRunner

from hermes_resume.cli import main
from pool.folder import write_candidate
from pool.schema.policy import Policy
from tests.builders import sample_inputs
from tests.conftest import BACKEND_JOB


@pytest.fixture
def tailor(tmp_path):
    def run(*options, ids=("fit",), candidate="noor", **gate):
        write_candidate(sample_inputs().model_copy(update={"policy": Policy(gate=gate)}), tmp_path / candidate)
        rows = (BACKEND_JOB.model_copy(update={"external_job_id": id}).model_dump_json() for id in ids)
        (tmp_path / "jobs.jsonl").write_text("\n".join(rows))
        paths = [str(tmp_path / name) for name in (candidate, "jobs.jsonl")]
        return CliRunner().invoke(main, ["tailor", *paths, "--out", str(tmp_path / "out"), *options])

    return run


def written(tmp_path):
    return {path.name for path in (tmp_path / "out").glob("[!.]*")}


def test_drafts_replace_the_files_of_an_earlier_ready_run(tailor, tmp_path):
    tailor("--format", "DOCX,md", "--letter")
    ready = {"fit.resume.docx", "fit.resume.md", "fit.letter.pdf", "fit.letter.docx"}
    assert written(tmp_path) == {"fit.json", "fit.pdf", *ready}

    tailor("--format", "docx,md", "--letter", candidate="strict", min_lines=20)
    drafts = {"fit.resume-DRAFT.docx", "fit.resume-DRAFT.md", "fit.letter-DRAFT.pdf", "fit.letter-DRAFT.docx"}
    assert written(tmp_path) == {"fit.json", "fit.pdf", *drafts}


def test_a_json_resume_never_takes_a_reports_name(tailor, tmp_path):
    tailor("--format", "json", ids=("fit", "fit.resume"))

    def read(name):
        return json.loads((tmp_path / "out" / name).read_text())

    assert read("fit.resume.json")["basics"]["name"] == "Noor Vance"
    assert [read(name)["posting_id"] for name in ("fit.json", "fit_resume.json")] == ["fit", "fit.resume"]


def test_an_unknown_format_is_refused(tailor):
    result = tailor("--format", "docx,rtf")

    assert result.exit_code == 2
    assert "'rtf' is not one of docx, md, txt, json" in result.stderr
