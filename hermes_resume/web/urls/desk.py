from django.urls import path

from hermes_resume.web.views import remarks, runs, themes, wording

urlpatterns = [
    path("themes.css", themes.stylesheet, name="resume-themes"),
    path("fonts/<name>", themes.font, name="resume-font"),
    path("runs/<uuid:run_id>/wording", wording.decide, name="wording"),
    path("runs/<uuid:run_id>", runs.show, name="run"),
    path("runs/<uuid:run_id>/progress", runs.progress, name="run-progress"),
    path("runs/<uuid:run_id>/rerun", runs.rerun, name="rerun"),
    path("runs/<uuid:run_id>/resume.pdf", runs.pdf, name="run-pdf"),
    path("runs/<uuid:run_id>/review", remarks.send_review, name="review"),
    path("runs/<uuid:run_id>/review/<int:draft_id>/remove", remarks.remove, name="review-remove"),
    path("runs/<uuid:run_id>/rating", remarks.rate, name="rate"),
    path("runs/<uuid:run_id>/on/<slug:kind>", remarks.select, name="subject"),
    path("runs/<uuid:run_id>/on/<slug:kind>/<slug:slug>", remarks.send, name="remark"),
]
