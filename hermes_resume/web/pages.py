"""What most views share: navigation, form pages, redirects and paging."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar
from urllib.parse import urlencode

from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect

from feedback.proposals.inbox import waiting_label
from hermes_resume.accounts.permissions import may_add_candidates, visible_candidates
from hermes_resume.web.access import Request, person
from pool.errors import UserError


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


def posted(request: HttpRequest) -> Any:
    """A form's data, or None to leave it unbound."""
    return request.POST if request.method == "POST" else None


def form_page(request: HttpRequest, template: str, form: BaseForm, **context: Any) -> HttpResponse:
    """422 is the one error status that htmx is set to swap, since the page carries what the person typed."""
    return render(request, template, {"form": form, **context}, status=422 if form.errors else 200)


def with_query(path: str, **values: object) -> str:
    """Empty values are left out."""
    query = urlencode({name: value for name, value in values.items() if value})
    return f"{path}?{query}" if query else path


def next_path(request: HttpRequest) -> str:
    """Where the address says to go afterwards, if that is on this site."""
    wanted = request.GET.get("next", "")
    return wanted if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None) else ""


def is_for_a_part(request: Request) -> bool:
    """Whether the reply will fill a part of the page, and not replace it."""
    return bool(request.htmx) and not request.htmx.boosted


def leave_for(request: HttpRequest, url_name: str, *args: Any, **query: str) -> HttpResponse:
    """Redirect the whole page, from a form whose other replies fill only a part of it."""
    url = reverse(url_name, args=args, query=query)
    return HttpResponseClientRedirect(url) if request.headers.get("HX-Request") else redirect(url)


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Show a refusal beside the form instead of on an error page."""
    try:
        yield
    except UserError as error:
        form.add_error(None, str(error))


Row = TypeVar("Row")
PAGE_SIZE = 25


@dataclass(frozen=True)
class ListPage(Generic[Row]):
    """One page of a list. The list is never counted, so a long one costs no more than a short one."""

    rows: list[Row]
    number: int
    has_next: bool

    @property
    def has_previous(self) -> bool:
        return self.number > 1

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)


def page_of(request: HttpRequest, rows: "QuerySet[Any, Row] | Sequence[Row]") -> ListPage[Row]:
    asked = request.GET.get("page", "")
    number = max(1, int(asked)) if asked.isdecimal() and len(asked) < 7 else 1
    start = (number - 1) * PAGE_SIZE
    found = list(rows[start : start + PAGE_SIZE + 1])
    if not found and number > 1:
        # The list has shrunk since the link was made.
        found, number = list(rows[: PAGE_SIZE + 1]), 1
    return ListPage(found[:PAGE_SIZE], number, len(found) > PAGE_SIZE)
