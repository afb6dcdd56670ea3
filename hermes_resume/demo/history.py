"""Plays the script in the background, as one task a scene. The tasks' rows record how far it has got."""

import logging
import time

from django.db import transaction
from django.db.models import QuerySet

from hermes_resume.demo.script import SCENES
from hermes_resume.engine.llm.endpoint import configured_model
from hermes_resume.queue.models import Task
from hermes_resume.queue.tasks import queue_task
from hermes_resume.queue.work import Call, name_of, named_task
from hermes_resume.runs.models import Run
from pool.errors import UserError
from pool.models import Candidate

_PAUSE_SECONDS = 0.05

logger = logging.getLogger(__name__)


def start_history(candidate: Candidate) -> None:
    """Starts the script, or takes it up where it stopped."""
    scene = _scene_reached(candidate)
    if scene < len(SCENES) and not is_playing(candidate):
        _queue(candidate, scene)


def has_history(candidate: Candidate) -> bool:
    return _scene_reached(candidate) > 0


def is_playing(candidate: Candidate) -> bool:
    return _tasks(candidate).filter(finished_at=None).exists()


@named_task("demo_scene")
def play(subject: str, call: Call) -> None:
    candidate_id, number = subject.split()
    candidate, scene = Candidate.objects.get(pk=candidate_id), int(number)
    # A model would be paid for dozens of resumes that nobody asked for.
    if scene == len(SCENES) or configured_model():
        return
    if _is_busy(candidate):
        # Through `call`, the pause takes its turn behind the work that it waits for, and a stop cuts it short.
        call(time.sleep, _PAUSE_SECONDS)
        _queue(candidate, scene)
        return
    # A scene and the task for the next commit together, so a restart can neither repeat nor lose one.
    with transaction.atomic():
        Candidate.objects.select_for_update().get(pk=candidate.pk)
        if _scene_reached(candidate) != scene:
            return
        try:
            with transaction.atomic():
                SCENES[scene](candidate)
        except UserError as error:
            # The visitor may have changed the same thing first.
            logger.warning("The example history goes on without step %d. %s", scene + 1, error)
        _queue(candidate, scene + 1)


def _queue(candidate: Candidate, scene: int) -> None:
    queue_task(play, candidate, f"{candidate.pk} {scene:03}")


def _tasks(candidate: Candidate) -> QuerySet[Task]:
    return Task.objects.filter(candidate=candidate, name=name_of(play))


def _scene_reached(candidate: Candidate) -> int:
    furthest = _tasks(candidate).order_by("-subject").first()
    return int(furthest.subject.split()[1]) if furthest else 0


def _is_busy(candidate: Candidate) -> bool:
    other_tasks = Task.objects.filter(candidate=candidate, finished_at=None).exclude(name=name_of(play))
    return other_tasks.exists() or Run.objects.unfinished().filter(posting__candidate=candidate).exists()
