from django.urls import path

from hermes_resume.web.views import history, proposals

urlpatterns = [
    path("c/<slug:slug>/inbox", proposals.inbox, name="inbox"),
    path("c/<slug:slug>/history", history.history, name="history"),
    path("c/<slug:slug>/history/<int:number>", history.revision, name="revision"),
    path("proposals/<uuid:proposal_id>", proposals.show, name="proposal"),
    path("proposals/<uuid:proposal_id>/approve", proposals.approve, name="approve"),
    path("proposals/<uuid:proposal_id>/reject", proposals.reject, name="reject"),
]
