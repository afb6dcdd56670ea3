"""Every failure, as `{"success": false, "message": ...}`."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

import pydantic
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.views.decorators.csrf import csrf_exempt
from ninja.errors import AuthenticationError, HttpError, ValidationError

from hermes_resume.accounts.throttling import ThrottledError
from hermes_resume.jobs.details import DuplicatePostingError
from hermes_resume.oversize import explain_oversize
from hermes_resume.queue.outages import RETRY_AFTER_SECONDS, explain_outage, is_outage
from pool.errors import ConflictError, UserError

_PROBLEMS_SHOWN = 10

logger = logging.getLogger(__name__)


def reply_to_error(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    match error:
        case DuplicatePostingError(posting=first):
            return _failure(409, str(error), job_description={"id": first.id})
        case ThrottledError():
            response = _failure(429, str(error))
            response["Retry-After"] = error.retry_after
            return response
        case UserError():
            return _failure(409 if isinstance(error, ConflictError) else 400, str(error))
        case ValidationError():
            return _failure(400, " ".join(map(_describe, error.errors[:_PROBLEMS_SHOWN])))
        case AuthenticationError():
            response = _failure(401, "Send a valid key, as `Authorization: Bearer KEY`.")
            response["WWW-Authenticate"] = "Bearer"
            return response
        case HttpError(status_code=400, __cause__=Exception() as cause):
            return _failure(400, f"The body can't be read as JSON: {cause}")
        case HttpError():
            return _failure(error.status_code, error.message)
        case Http404():
            return _failure(404, "This key's candidate has nothing with that id.")
    return _unreadable_body(error) or _server_failure(request, error)


def _unreadable_body(error: Exception | type[Exception]) -> HttpResponse | None:
    if isinstance(error, MultiPartParserError):
        return _failure(400, f"The body isn't a valid multipart form: {error}")
    oversize = explain_oversize(error)
    return _failure(413, oversize) if oversize else None


def _server_failure(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    # While a reply is being built, pydantic keeps only the words of the database's error.
    is_hidden_outage = isinstance(error, pydantic.ValidationError) and connection.errors_occurred
    if isinstance(error, Exception) and (is_hidden_outage or is_outage(error)):
        response = _failure(503, explain_outage(error))
        response["Retry-After"] = RETRY_AFTER_SECONDS
        return response
    logger.exception("%s %r failed", request.method, request.path)
    return _failure(500, "Something went wrong in the server. Its log has the details.")


@csrf_exempt
def unknown_route(request: HttpRequest) -> HttpResponse:
    return _failure(404, "There is no such route. Ids are lower-case UUIDs, and no path ends in a slash.")


def explain_wrong_method(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Ninja answers 405 in plain text, before any of its exception handlers is involved."""

    @wraps(view)
    def explained(request: HttpRequest, **arguments: Any) -> HttpResponse:
        response = view(request, **arguments)
        if response.status_code != 405:
            return response
        refusal = _failure(405, f"This route takes {response['Allow']}.")
        refusal["Allow"] = response["Allow"]
        return refusal

    return explained


def _failure(status: int, message: str, **details: Any) -> HttpResponse:
    return JsonResponse({"success": False, "message": message, **details}, status=status)


def _describe(problem: dict[str, Any]) -> str:
    # A location starts with "body" or "query" and the name of the view's parameter, which mean nothing to a client.
    place, *path = problem["loc"]
    field = ".".join(map(str, path[1:] or (path if place == "query" else ()))) or place
    return f"{field}: {problem['msg'].removeprefix('Value error, ').rstrip('.')}."
