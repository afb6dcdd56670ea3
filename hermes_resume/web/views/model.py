from django.db.models import Count, Sum
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from hermes_resume.engine.endpoint import check_connection, configured_model
from hermes_resume.runs.models import NEWEST, Run, StoredCall
from hermes_resume.web.access import Request, candidate_for

RECENT_RUNS = 500


@require_http_methods(["GET", "POST"])
def model_settings(request: Request, slug: str) -> HttpResponse:
    """Shows the model and what it has cost lately; a POST tests the connection."""
    candidate = candidate_for(request, slug, operator=True)
    model = configured_model()
    runs = Run.objects.filter(revision__candidate=candidate).order_by(*NEWEST)
    # A list, not a subquery: as a join, the database may start from every call.
    paid_for = StoredCall.objects.filter(run__in=list(runs.values_list("pk", flat=True)[:RECENT_RUNS]), reused=False)
    context = {
        "model": model,
        "recent_runs": RECENT_RUNS,
        "usage": paid_for.aggregate(calls=Count("pk"), tokens=Sum("tokens"), cost=Sum("cost")),
        "test": check_connection(model) if model and request.method == "POST" else None,
    }
    return render(request, "settings/model.html", context)
