from django.urls import path

from hermes_resume.web.proposals import evaluation, views

urlpatterns = [
    path("c/<slug:slug>/inbox", views.inbox, name="inbox"),
    path("remarks/<uuid:remark_id>/close", views.close, name="close-remark"),
    path("proposals/<uuid:proposal_id>", views.show, name="proposal"),
    path("proposals/<uuid:proposal_id>/approve", views.approve, name="approve"),
    path("proposals/<uuid:proposal_id>/reject", views.reject, name="reject"),
    path("proposals/<uuid:proposal_id>/evaluation", evaluation.progress, name="evaluation"),
    path("proposals/<uuid:proposal_id>/evaluate", evaluation.again, name="evaluate-again"),
    path("proposals/<uuid:proposal_id>/final-test", evaluation.final_test, name="final-test"),
    path("proposals/<uuid:proposal_id>/cases/<uuid:scenario_id>", evaluation.case, name="case"),
]
