"""The job boards that are watched for a candidate."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from hermes_resume.jobs.boards import watching
from hermes_resume.web.access import Request, board_for, candidate_for
from hermes_resume.web.jobs.forms import BoardSettingsForm, NewBoardForm
from hermes_resume.web.pages import form_page, posted, refusals_on

# htmx stops polling when it gets this status.
_STOP_POLLING = 286


def boards(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug, operator=True)
    form = NewBoardForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            watching.watch_board(candidate, **form.cleaned_data, now=timezone.now())
            return redirect("boards", slug)
    return form_page(request, "jobs/boards/list.html", form, boards=watching.boards_of(candidate))


@require_GET
def progress(request: Request, slug: str, board_id: UUID) -> HttpResponse:
    board = board_for(request, slug, board_id)
    if board.checking:
        return HttpResponse(status=204)
    return render(request, "jobs/boards/last_check.html", {"board": board}, status=_STOP_POLLING)


def edit(request: Request, slug: str, board_id: UUID) -> HttpResponse:
    board = board_for(request, slug, board_id)
    initial = {"employer": board.employer, "title_filter": board.title_filter, "every_hours": board.every_hours}
    form = BoardSettingsForm(posted(request), initial=initial)
    if not form.is_valid():
        return form_page(request, "jobs/boards/edit.html", form, board=board)
    watching.change_board(board, **form.cleaned_data, now=timezone.now())
    return redirect("boards", slug)


@require_POST
def pause(request: Request, slug: str, board_id: UUID, paused: bool) -> HttpResponse:
    watching.change_board(board_for(request, slug, board_id), paused=paused, now=timezone.now())
    return redirect("boards", slug)


@require_POST
def check(request: Request, slug: str, board_id: UUID) -> HttpResponse:
    watching.check_now(board_for(request, slug, board_id))
    return redirect("boards", slug)


@require_POST
def remove(request: Request, slug: str, board_id: UUID) -> HttpResponse:
    watching.remove_board(board_for(request, slug, board_id))
    messages.success(request, "That board is no longer watched. Its jobs stay.")
    return redirect("boards", slug)
