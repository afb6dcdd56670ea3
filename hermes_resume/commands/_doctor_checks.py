"""The checks behind `doctor` and the settings page. Import this only after Django has started."""

import os
import shlex
import shutil
import stat
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Now
from django.utils import timezone
from fontTools.ttLib import TTFont, TTLibError

from hermes_resume.engine.llm.endpoint import check_connection, configured_model
from hermes_resume.engine.render.fonts import font_files
from hermes_resume.engine.render.printing import renderer_problem
from hermes_resume.queue.models import Task
from hermes_resume.runs.models import Run, WorkerLease
from pool.errors import UserError
from pool.models import Candidate
from pool.revisions import verify_chain

_LEAST_FREE_MEGABYTES = 200


class Diagnosis(NamedTuple):
    name: str
    ok: bool
    # One line. For a fault, it says how to mend it.
    message: str


def check_data_folder() -> Diagnosis:
    folder = shlex.quote(str(settings.DATA_DIR))
    if not all(os.access(path, os.R_OK | os.W_OK) for path in (settings.DATA_DIR, *settings.DATA_DIR.iterdir())):
        fix = f"Run as its owner, or take it over with `sudo chown -R $USER {folder} && chmod -R u+rwX {folder}`."
        return Diagnosis("Data folder", False, f"This user can't write to all of it. {fix}")
    if os.name == "posix" and settings.DATA_DIR.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
        # Every start closes the folder, so this is a file system that ignores permissions.
        fix = f"If `chmod 700 {folder}` changes nothing, move it to a disk that keeps permissions."
        return Diagnosis("Data folder", False, f"Other users of this machine can open it. {fix}")
    return Diagnosis("Data folder", True, f"{folder} is private and can be written to.")


def check_disk() -> Diagnosis:
    free = shutil.disk_usage(settings.DATA_DIR).free // 1_000_000
    if free < _LEAST_FREE_MEGABYTES:
        fix = "Make room, or stop the server, move the folder to a larger disk and set HERMES_DATA_DIR."
        return Diagnosis("Disk", False, f"Only {free} MB is free for the data folder. {fix}")
    return Diagnosis("Disk", True, f"{free:,} MB is free for the data folder.")


def check_queue() -> Diagnosis:
    workers = WorkerLease.objects.filter(expires_at__gt=Now()).count()
    runs, tasks = Run.objects.unfinished().count(), Task.objects.filter(finished_at=None).count()
    waiting = f"Unfinished runs: {runs}. Unfinished tasks: {tasks}."
    if (runs or tasks) and not workers:
        fix = "Start `hermes-resume serve` or `hermes-resume worker`."
        return Diagnosis("Queue", False, f"{waiting} No worker is running. {fix}")
    stuck = _stuck_runs(timezone.now() - timedelta(hours=1))
    if oldest := stuck.order_by("created_at").values_list("pk", flat=True).first():
        fix = "Look for its id in the workers' log, then restart them, all on the same version. No run is lost by that."
        return Diagnosis("Queue", False, f"Runs stuck for over an hour: {stuck.count()}. The oldest is {oldest}. {fix}")
    return Diagnosis("Queue", True, f"{waiting} Workers: {workers}.")


def _stuck_runs(since: datetime) -> QuerySet[Run]:
    """A run behind a long backlog isn't stuck. It is if nothing moves, or if its candidate's later runs passed it."""
    old = Run.objects.unfinished().filter(created_at__lt=since)
    if not Run.objects.filter(finished_at__gte=since).exists():
        return old
    later = Run.objects.filter(posting__candidate=OuterRef("posting__candidate"), created_at__gt=OuterRef("created_at"))
    return old.filter(Exists(later.filter(finished_at__lt=since)))


def check_renderer() -> Diagnosis:
    problem = renderer_problem()
    return Diagnosis("Renderer", not problem, problem or "WeasyPrint and Pango load.")


def check_fonts() -> Diagnosis:
    broken = []
    for name, path in font_files().items():
        try:
            with TTFont(path, lazy=True) as font:
                font.getBestCmap()
        except (OSError, TTLibError):
            broken.append(name)
    if broken:
        return Diagnosis(
            "Fonts", False, f"Missing or damaged: {', '.join(broken)}. Reinstall the rendercv-fonts package."
        )
    return Diagnosis("Fonts", True, f"All {len(font_files())} font files of the themes can be read.")


def check_history() -> Diagnosis:
    """Covers every candidate and names those at fault, so it is only for whoever runs the installation."""
    faults = [
        f"{candidate.slug} (revision {', '.join(map(str, broken))})"
        for candidate in Candidate.objects.order_by("slug")
        if (broken := verify_chain(candidate))
    ]
    if faults:
        changed = "; ".join(faults)
        return Diagnosis("History", False, f"Changed outside the app: {changed}. Restore the database from a backup.")
    return Diagnosis("History", True, "Every revision matches its hash.")


def check_model() -> Diagnosis:
    """Makes one small call, if a model is configured."""
    try:
        model = configured_model()
    except UserError as error:
        return Diagnosis("Model", False, str(error))
    if model is None:
        return Diagnosis("Model", True, "None is configured, and none is needed. Set HERMES_LLM_MODEL to use one.")
    call = check_connection(model)
    if call.error:
        return Diagnosis("Model", False, call.error)
    return Diagnosis("Model", True, f"{model.model} at {model.base_url or 'OpenAI'} answered in {call.seconds:.1f} s.")


CHECKS: tuple[Callable[[], Diagnosis], ...] = (
    check_data_folder,
    check_disk,
    check_queue,
    check_renderer,
    check_fonts,
    check_history,
    check_model,
)
