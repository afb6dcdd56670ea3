from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from hermes_resume.web.views.errors import error_page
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


class ShowRefusals(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, ConflictError):
            return error_page(request, 409, "Something changed first", str(exception))
        if isinstance(exception, UserError):
            return error_page(request, 400, "That can't be done", str(exception))
        return None
