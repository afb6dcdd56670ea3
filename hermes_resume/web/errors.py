"""Error pages. When htmx made the request, the script shows the page's message as a notice and swaps nothing."""

import sys

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from hermes_resume.oversize import explain_oversize
from hermes_resume.queue.outages import RETRY_AFTER_SECONDS, explain_outage, is_outage


def error_page(
    request: HttpRequest, status: int, title: str, message: str, *, offer_sign_in: bool = False
) -> HttpResponse:
    # Rendered without the request, so that it needs neither a session nor the database.
    context = {"title": title, "message": message, "offer_sign_in": offer_sign_in}
    return HttpResponse(render_to_string("error.html", context), status=status)


def too_many_attempts(request: HttpRequest, message: str, retry_after: int) -> HttpResponse:
    response = error_page(request, 429, "Too many attempts", message)
    response["Retry-After"] = retry_after
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if oversize := explain_oversize(exception):
        return error_page(request, 413, "That is too much at once", oversize)
    if isinstance(exception, DisallowedHost):
        message = "Use the address that the server printed as it started, or set HERMES_PUBLIC_URL to this one."
        return error_page(request, 400, "The app isn't served under this name", message)
    return error_page(request, 400, "That request was refused", "It couldn't be read. Try again.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, "That isn't yours to do", str(exception))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 404, "Not found", "There is no such page, or it belongs to somebody else.")


def server_error(request: HttpRequest) -> HttpResponse:
    # Only here do errors from middleware arrive too, such as from loading the session.
    if (error := sys.exception()) and is_outage(error):
        response = error_page(request, 503, "Not available just now", explain_outage(error))
        response["Retry-After"] = RETRY_AFTER_SECONDS
        return response
    return error_page(request, 500, "Something went wrong", "The server's log has the cause. Try again in a moment.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "Sign in again in another tab, then send it once more here."
    return error_page(request, 403, "This form has expired", message, offer_sign_in=True)
