from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from feedback.replies import only_for_its_cost
from feedback.spending import recent_spending
from hermes_resume.engine.endpoint import check_connection, configured_model
from hermes_resume.web.access import Request, candidate_for


@require_http_methods(["GET", "POST"])
def model_settings(request: Request, slug: str) -> HttpResponse:
    """Shows the model and what it has cost lately; a POST tests the connection."""
    candidate = candidate_for(request, slug, operator=True)
    model = configured_model()
    test = check_connection(model) if model and request.method == "POST" else None
    if test and (test.input_tokens or test.output_tokens):
        only_for_its_cost(candidate, test).save()
    context = {"model": model, "test": test, "spending": recent_spending(candidate)}
    return render(request, "settings/model.html", context)
