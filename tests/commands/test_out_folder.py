"""`tailor --out` touches only what it wrote."""

import json
import shutil

import docx
import pytest
from click.testing import CliRunner

from hermes_resume.cli import main
from hermes_resume.commands._out_folder import RECORD, OutFolder
from pool.errors import UserError
from pool.folder import write_candidate
from tests.builders import sample_inputs
from tests.conftest import BACKEND_JOB

FORMATS = ("--format", "docx,md,txt,json")


@pytest.fixture
def out(tmp_path):
    """The postings are in it too."""
    (out := tmp_path / "out").mkdir()
    write_candidate(sample_inputs(), tmp_path / "noor")
    rows = (BACKEND_JOB.model_copy(update={"external_job_id": id}).model_dump_json() for id in ("first", "fit"))
    (out / "jobs.jsonl").write_text("\n".join(rows))
    return out


def tailor(out, *options):
    arguments = ["tailor", str(out.with_name("noor")), str(out / "jobs.jsonl"), "--out", str(out), *options]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def contents(out):
    return {path.name: path.read_bytes() for path in out.glob("[!.]*")}


def refused(out, *options):
    before, result = contents(out), tailor(out, *options)
    assert (result.exit_code, contents(out)) == (2, before)
    return {name for name in before if f"{out / name}:" in result.stderr}


@pytest.mark.parametrize("ending", [".pdf", ".json", ".resume.docx", ".resume-DRAFT.md", ".letter.pdf", ".letter.txt"])
def test_a_users_file_stops_it_before_anything_is_written(out, ending):
    (out / f"fit{ending}").write_text('{"posting_id": "fit"}')
    assert refused(out, *FORMATS, "--letter") == {f"fit{ending}"}


def test_it_replaces_its_own_files_until_someone_edits_one(out):
    for day in ("2026-06-01", "2026-06-02"):
        assert tailor(out, *FORMATS, "--letter", "--as-of", day).exit_code == 0
        assert json.loads((out / "fit.json").read_text())["options"]["as_of"] == day

    edited = next(out.glob("fit.resume*.md"))
    edited.write_text("My own wording")
    assert refused(out, *FORMATS) == {edited.name}
    assert (tailor(out).exit_code, edited.read_text()) == (0, "My own wording")


def test_with_no_record_it_knows_its_files_by_their_content(out):
    tailor(out, *FORMATS, "--as-of", "2026-06-01")
    (out / RECORD).unlink()
    assert tailor(out, *FORMATS, "--as-of", "2026-06-02").exit_code == 0
    assert json.loads((out / "fit.json").read_text())["options"]["as_of"] == "2026-06-02"


def test_with_no_record_a_file_beside_its_report_may_still_be_the_users(out):
    tailor(out, *FORMATS, "--letter")
    (out / RECORD).unlink()
    word, text = next(out.glob("fit.resume*.docx")), next(out.glob("fit.resume*.txt"))
    document = docx.Document(word)
    document.add_paragraph("References on request")
    document.save(word)
    text.write_text("My own wording")
    shutil.copy(next(out.glob("fit.letter*.pdf")), out / "fit.pdf")
    with (out / "first.pdf").open("ab") as annotated:
        annotated.write(b"% A saved comment\n%%EOF\n")

    assert refused(out, *FORMATS) == {word.name, text.name, "fit.pdf", "first.pdf"}


def test_a_link_or_a_file_saved_during_the_run_is_left_alone(tmp_path):
    folder = OutFolder(tmp_path)
    folder.reserve(["fit", "linked"], [".pdf"], sample_inputs().profile)
    (tmp_path / "fit.pdf").write_text("Mine")
    (tmp_path / "linked.pdf").symlink_to(tmp_path / "elsewhere")

    for stem in ("fit", "linked"):
        with pytest.raises(UserError, match="won't be replaced"):
            folder.write(stem, {".pdf": None})
    assert ((tmp_path / "fit.pdf").read_text(), (tmp_path / "linked.pdf").is_symlink()) == ("Mine", True)
