from django.db.models import Count, Exists, OuterRef, Sum
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from hermes_resume.engine.endpoint import check_connection, configured_model
from hermes_resume.runs.models import Run, StoredCall
from hermes_resume.web.access import Request, candidate_for


@require_http_methods(["GET", "POST"])
def model_settings(request: Request, slug: str) -> HttpResponse:
    """Shows the model and what it has cost; a POST tests the connection."""
    candidate = candidate_for(request, slug, operator=True)
    model = configured_model()
    # As a join, the database may start from every run, though most ask the model nothing.
    own = Exists(Run.objects.filter(pk=OuterRef("run_id"), revision__candidate=candidate))
    paid_for = StoredCall.objects.filter(own, reused=False)
    context = {
        "model": model,
        "usage": paid_for.aggregate(calls=Count("pk"), tokens=Sum("tokens"), cost=Sum("cost")),
        "test": check_connection(model) if model and request.method == "POST" else None,
    }
    return render(request, "settings/model.html", context)
