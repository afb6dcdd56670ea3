from django.http import Http404
from django.urls import URLPattern, path, re_path
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from hermes_resume.api import afterwards, evaluations, feedback, insights, revisions, runs, scenarios, sweeps
from hermes_resume.api.errors import explain_wrong_method, reply_to_error, unknown_route

# Ninja's page of docs loads its scripts from a CDN, so only openapi.json is served.
api = NinjaAPI(title="Hermes Resume", docs_url=None, urls_namespace="api")
for module in (runs, feedback, revisions, evaluations, scenarios, afterwards, sweeps, insights):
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
