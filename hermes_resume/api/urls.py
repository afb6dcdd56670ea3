from typing import Any

from csp.constants import SELF
from csp.decorators import csp_update
from django.http import Http404
from django.urls import URLPattern, path, re_path
from ninja import NinjaAPI, Swagger
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema

from hermes_resume.api import (
    agents,
    evaluations,
    feedback,
    files,
    follow_up,
    inputs,
    insights,
    postings,
    revisions,
    runs,
    scenarios,
    sources,
    sweeps,
)
from hermes_resume.api.errors import explain_wrong_method, reply_to_error, unknown_route
from hermes_resume.api.parsing import BoundedJson

_ABOUT = (
    "Make a key under Settings, API keys, and enter it under Authorize. A failure has `success` false and a `message`."
)
# Swagger UI's style sheet draws its icons from data: addresses.
_with_inline_images = csp_update({"img-src": [SELF, "data:"]})


class _Api(NinjaAPI):
    _schema: OpenAPISchema | None = None

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        """Anyone may ask for it, and Ninja would build it anew each time."""
        self._schema = self._schema or super().get_openapi_schema(**options)
        return self._schema


api = _Api(
    title="Hermes Resume",
    description=_ABOUT,
    # A deep link sits inside its operation's button, which screen readers stumble on.
    docs=Swagger({"validatorUrl": None, "defaultModelsExpandDepth": 0, "deepLinking": False}),
    docs_decorator=_with_inline_images,
    parser=BoundedJson(),
    urls_namespace="api",
)
for module in (
    postings,
    agents,
    inputs,
    runs,
    files,
    feedback,
    revisions,
    evaluations,
    scenarios,
    follow_up,
    sweeps,
    sources,
    insights,
):
    api.add_router("", module.router)
# Ninja has a handler of its own for each of these.
for kind in (Exception, Http404, HttpError, ValidationError):
    api.add_exception_handler(kind, reply_to_error)

_routes, _app_name, _namespace = api.urls
for route in _routes:
    if isinstance(route, URLPattern):
        route.callback = explain_wrong_method(route.callback)

urlpatterns = [
    # Ninja's own view of the root would answer with a page of HTML.
    path("", unknown_route),
    path("", (_routes, _app_name, _namespace)),
    re_path(r"", unknown_route),
]
