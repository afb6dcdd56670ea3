from django.urls import path

from hermes_resume.web.views import comparing, evaluations, history, proposals, reruns, wording

urlpatterns = [
    path("c/<slug:slug>/inbox", proposals.inbox, name="inbox"),
    path("c/<slug:slug>/history", history.history, name="history"),
    path("c/<slug:slug>/history/<int:number>", history.revision, name="revision"),
    path("c/<slug:slug>/history/<int:number>/effects", history.effects, name="revision-effects"),
    path("c/<slug:slug>/history/compare", comparing.revisions, name="compare-revisions"),
    path("c/<slug:slug>/history/facts/<fact_id>", history.fact, name="fact-history"),
    path("c/<slug:slug>/rerun-affected", reruns.affected, name="rerun-affected"),
    path("runs/<uuid:run_id>/compare", comparing.runs, name="compare-runs"),
    path("runs/<uuid:run_id>/suggest", wording.suggest, name="suggest"),
    path("remarks/<uuid:remark_id>/close", proposals.close, name="close-remark"),
    path("proposals/<uuid:proposal_id>", proposals.show, name="proposal"),
    path("proposals/<uuid:proposal_id>/approve", proposals.approve, name="approve"),
    path("proposals/<uuid:proposal_id>/reject", proposals.reject, name="reject"),
    path("proposals/<uuid:proposal_id>/evaluation", evaluations.progress, name="evaluation"),
    path("proposals/<uuid:proposal_id>/evaluate", evaluations.again, name="evaluate-again"),
    path("proposals/<uuid:proposal_id>/final-test", evaluations.final_test, name="final-test"),
    path("proposals/<uuid:proposal_id>/cases/<uuid:scenario_id>", evaluations.case, name="case"),
]
