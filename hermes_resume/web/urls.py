from django.contrib.auth.views import LogoutView
from django.urls import path

from hermes_resume.web.views import accounts, history, jobs, model, proposals, remarks, runs, themes, wording

urlpatterns = [
    path("", jobs.home, name="home"),
    path("sign-in", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-in/<int:user_id>/<token>", accounts.sign_in_by_link, name="sign-in-link"),
    path("sign-out", LogoutView.as_view(), name="sign-out"),
    path("welcome/<token>", accounts.welcome, name="welcome"),
    path("themes.css", themes.stylesheet, name="resume-themes"),
    path("fonts/<name>", themes.font, name="resume-font"),
    path("c/<slug:slug>/jobs", jobs.jobs, name="jobs"),
    path("c/<slug:slug>/jobs/new", jobs.paste, name="paste"),
    path("c/<slug:slug>/inbox", proposals.inbox, name="inbox"),
    path("c/<slug:slug>/history", history.history, name="history"),
    path("c/<slug:slug>/history/<int:number>", history.revision, name="revision"),
    path("c/<slug:slug>/settings/model", model.model_settings, name="model"),
    path("runs/<uuid:run_id>/wording", wording.decide, name="wording"),
    path("runs/<uuid:run_id>", runs.show, name="run"),
    path("runs/<uuid:run_id>/progress", runs.progress, name="run-progress"),
    path("runs/<uuid:run_id>/rerun", runs.rerun, name="rerun"),
    path("runs/<uuid:run_id>/resume.pdf", runs.pdf, name="run-pdf"),
    path("runs/<uuid:run_id>/rating", remarks.rate, name="rate"),
    path("runs/<uuid:run_id>/on/<slug:kind>", remarks.select, name="subject"),
    path("runs/<uuid:run_id>/on/<slug:kind>/<slug:slug>", remarks.send, name="remark"),
    path("proposals/<uuid:proposal_id>", proposals.show, name="proposal"),
    path("proposals/<uuid:proposal_id>/approve", proposals.approve, name="approve"),
    path("proposals/<uuid:proposal_id>/reject", proposals.reject, name="reject"),
]
