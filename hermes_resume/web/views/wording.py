from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from feedback.reviewing.wording import decide_wording, undecided
from hermes_resume.web.access import Request, person, run_for

_VERDICTS = {"accept": True, "reject": False}


@require_POST
def decide(request: Request, run_id: UUID) -> HttpResponse:
    run = run_for(request, run_id)
    said = {line.id: request.POST.get("all") or request.POST.get(f"line-{line.id}", "") for line in undecided(run)}
    accepted = {key: _VERDICTS[verdict] for key, verdict in said.items() if verdict in _VERDICTS}
    again = decide_wording(run, accepted, author=person(request).username, is_operator=request.is_operator)
    return redirect("run", again.id)
