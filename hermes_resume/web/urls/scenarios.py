from django.urls import path

from hermes_resume.web.views import evaluations, scenarios

urlpatterns = [
    path("c/<slug:slug>/insights/scenarios", scenarios.listing, name="scenarios"),
    path("c/<slug:slug>/insights/scenarios/new", scenarios.new, name="scenario-new"),
    path("c/<slug:slug>/insights/scenarios/import", scenarios.upload, name="scenarios-import"),
    path("c/<slug:slug>/insights/scenarios/export", scenarios.export, name="scenarios-export"),
    path("scenarios/<uuid:scenario_id>", scenarios.show, name="scenario"),
    path("scenarios/<uuid:scenario_id>/retire", scenarios.set_retired, {"retired": True}, name="scenario-retire"),
    path("scenarios/<uuid:scenario_id>/restore", scenarios.set_retired, {"retired": False}, name="scenario-restore"),
    path("proposals/<uuid:proposal_id>/evaluation", evaluations.progress, name="evaluation"),
    path("proposals/<uuid:proposal_id>/evaluate", evaluations.again, name="evaluate-again"),
    path("proposals/<uuid:proposal_id>/final-test", evaluations.final_test, name="final-test"),
    path("proposals/<uuid:proposal_id>/cases/<uuid:scenario_id>", evaluations.case, name="case"),
]
