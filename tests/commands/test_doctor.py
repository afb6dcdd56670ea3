import os
import subprocess
import sys
from datetime import timedelta
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from django.utils import timezone

from hermes_resume.cli import main
from hermes_resume.commands import _doctor_checks
from hermes_resume.jobs.intake import submit_posting
from hermes_resume.queue.worker.leases import Lease
from hermes_resume.runs.models import Run
from pool.models import Revision
from tests.conftest import BACKEND_JOB, NURSING_JOB, TODAY
from tests.model_server import failure

# Commands migrate first, which SQLite can't do inside a test's transaction.
pytestmark = pytest.mark.django_db(transaction=True)


def doctor():
    result = CliRunner().invoke(main, ["doctor"], catch_exceptions=False)
    return result.exit_code, result.output.splitlines()


def test_a_sound_installation_needs_no_model(candidate):
    code, lines = doctor()
    assert code == 0
    names = ["Database", "Embedding model", "Data folder", "Disk", "Queue", "Renderer", "Fonts", "History", "Model"]
    assert [line.partition(":")[0].split(maxsplit=1) for line in lines] == [["ok", name] for name in names]


def test_work_that_waits_needs_a_live_worker(candidate):
    submit_posting(candidate, BACKEND_JOB, today=TODAY)
    with Lease("serve"):
        assert _doctor_checks.check_queue()[1:] == (True, "Unfinished runs: 1. Unfinished tasks: 0. Workers: 1.")
    assert not _doctor_checks.check_queue().ok
    assert "No worker is running. Start `hermes-resume serve`" in _doctor_checks.check_queue().message


@pytest.mark.parametrize(
    ("other_queued", "other_finished", "stuck"),
    [(5, 0, False), (5, 2, True), (3, 2, True)],
    ids=["behind a backlog", "nothing moves", "overtaken"],
)
def test_a_stuck_run_is_told_from_one_that_waits_its_turn(candidate, run_posting, other_queued, other_finished, stuck):
    def ago(hours):
        return timezone.now() - timedelta(hours=hours)

    other = run_posting(NURSING_JOB)
    Run.objects.filter(pk=other.pk).update(created_at=ago(other_queued), finished_at=ago(other_finished))
    if other_queued < 4:
        run_posting(NURSING_JOB.model_copy(update={"company_name": "Kelp Clinic"}))
    waiting = submit_posting(candidate, BACKEND_JOB, today=TODAY)
    Run.objects.filter(pk=waiting.pk).update(created_at=ago(4))

    with Lease("serve"):
        finding = _doctor_checks.check_queue()
    assert (not finding.ok, str(waiting.pk) in finding.message) == (stuck, stuck)


def test_a_data_folder_that_others_can_open_is_a_fault(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    tmp_path.chmod(0o750)
    finding = _doctor_checks.check_data_folder()
    assert (finding.ok, f"`chmod 700 {tmp_path}`" in finding.message) == (False, True)


def test_a_nearly_full_disk_is_a_fault(monkeypatch):
    monkeypatch.setattr(_doctor_checks.shutil, "disk_usage", lambda path: SimpleNamespace(free=12_000_000))
    finding = _doctor_checks.check_disk()
    assert (finding.ok, finding.message.startswith("Only 12 MB is free")) == (False, True)


def test_the_model_is_really_asked(endpoint):
    endpoint.script(failure(401, f"Wrong key\n{endpoint.key}"))
    code, lines = doctor()
    assert code == 1
    assert lines[-1].startswith("FAULT Model:")
    assert lines[-1].endswith("“Wrong key [hidden]”. Check HERMES_LLM_API_KEY.")
    assert _doctor_checks.check_model().message.startswith(f"test-model at {endpoint.url} answered")


def test_a_bad_variable_is_a_fault(endpoint, monkeypatch):
    monkeypatch.setenv("HERMES_LLM_CONCURRENCY", "lots")
    assert _doctor_checks.check_model() == (
        "Model",
        False,
        "HERMES_LLM_CONCURRENCY must be a whole number from 1 to 64.",
    )


def test_a_forged_revision_is_named_and_later_checks_still_run(candidate):
    forged = Revision.objects.get(candidate=candidate)
    forged.parent_id, forged.id, forged.number, forged.hash = forged.id, None, 2, "0" * 64
    forged.save(force_insert=True)
    code, lines = doctor()
    assert code == 1
    assert lines[-2].startswith("FAULT History: Changed outside the app: noor (revision 2).")
    assert lines[-1].startswith("ok    Model:")


def test_missing_and_damaged_fonts_are_named(tmp_path, monkeypatch):
    (tmp_path / "Bad.ttf").write_text("Not a font at all.")
    monkeypatch.setattr(
        _doctor_checks, "font_files", lambda: {name: tmp_path / name for name in ["Bad.ttf", "Gone.ttf"]}
    )
    assert _doctor_checks.check_fonts()[1:] == (
        False,
        "Missing or damaged: Bad.ttf, Gone.ttf. Reinstall the rendercv-fonts package.",
    )


def test_missing_pango_names_the_fix(tmp_path, monkeypatch):
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "weasyprint", raising=False)
    finding = _doctor_checks.check_renderer()
    assert (finding.ok, "Pango library is missing" in finding.message) == (False, True)


def test_a_damaged_database_is_a_fault_with_no_traceback(tmp_path):
    (tmp_path / "hermes.sqlite3").write_text("Not a database. " * 100)
    command = [sys.executable, "-c", "from hermes_resume.cli import main; main()", "doctor"]
    result = subprocess.run(
        command, env=os.environ | {"HERMES_DATA_DIR": str(tmp_path)}, capture_output=True, text=True
    )
    assert (result.returncode, result.stderr) == (1, "")
    assert result.stdout.startswith("FAULT Database: The database can't be used: file is not a database.")
