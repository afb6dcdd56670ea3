"""What every request passes through: probes, sign-in, cache headers, cleaning, and refusals as error pages."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.utils.deprecation import MiddlewareMixin

from hermes_resume.accounts.throttling import ThrottledError
from hermes_resume.web.errors import error_page, too_many_attempts
from pool.errors import ConflictError, UserError


class SignInRequired(LoginRequiredMiddleware):
    """Every page needs a session unless its view says otherwise. The API has keys instead."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponseBase | None:
        return None if request.path.startswith("/api/") else super().process_view(request, *view)

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        # Following a redirect would swap the sign-in page over whatever the person had typed.
        if request.headers.get("HX-Request"):
            message = "Nothing that you typed is lost. Sign in again in another tab, then try once more here."
            return error_page(request, 401, "Your session has ended", message, offer_sign_in=True)
        return super().handle_no_permission(request, view_func)


class NotCached(MiddlewareMixin):
    """A reply is private unless its view says otherwise, so neither a proxy nor a shared browser keeps it."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        response.setdefault("Cache-Control", "private, no-store")
        return response


class WithoutNul(MiddlewareMixin):
    """PostgreSQL can neither store NUL nor search for it. It is invisible, so dropping it loses nothing typed."""

    def process_request(self, request: HttpRequest) -> None:
        # Replaced, not dropped, so that the path names nothing.
        request.path_info = request.path_info.replace("\0", "\ufffd")
        request.COOKIES = {name: value for name, value in request.COOKIES.items() if "\0" not in value}
        request.GET = _without_nul(request.GET)
        if not request.path.startswith("/api/"):
            request.POST = _without_nul(request.POST)


def _without_nul(fields: QueryDict) -> Any:
    cleaned = QueryDict(mutable=True)
    for name, values in fields.lists():
        cleaned.setlist(name.replace("\0", ""), [value.replace("\0", "") for value in values])
    return cleaned


class ShowRefusals(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, ThrottledError):
            return too_many_attempts(request, str(exception), exception.retry_after)
        if isinstance(exception, ConflictError):
            return error_page(request, 409, "Something changed first", str(exception))
        if isinstance(exception, UserError):
            return error_page(request, 400, "That can't be done", str(exception))
        return None


class AnswerProbes(MiddlewareMixin):
    """Middleware, not routes, because a probe has no session and calls the machine by any name or address."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path not in ("/healthz", "/readyz"):
            return None
        if request.path == "/readyz" and not _database_answers():
            return _reply(503, "The database isn't answering.")
        return _reply(200, "ok")


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error:
        return False
    return True


def _reply(status: int, text: str) -> HttpResponse:
    return HttpResponse(f"{text}\n", status=status, content_type="text/plain", headers={"Cache-Control": "no-store"})
