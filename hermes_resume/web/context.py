from functools import partial
from typing import Any

from django.http import HttpRequest

from feedback.proposals.inbox import waiting_label
from hermes_resume.accounts.permissions import may_add_candidates, visible_candidates
from hermes_resume.web.access import person


def navigation(request: HttpRequest) -> dict[str, Any]:
    """Querysets stay lazy, so a fragment that has no navigation pays nothing for it."""
    if not request.user.is_authenticated:
        return {}
    candidate = getattr(request, "candidate", None)
    return {
        "candidate": candidate,
        "is_operator": getattr(request, "is_operator", False),
        "my_candidates": visible_candidates(person(request)).order_by("name"),
        "may_add_candidates": lambda: may_add_candidates(person(request)),
        "inbox_count": partial(waiting_label, candidate) if candidate else "",
    }
