from django.urls import path

from hermes_resume.runs.download import LETTER_FORMATS, RESUME_FORMATS
from hermes_resume.web.review import files, letters, remarking, views, wording

urlpatterns = [
    path("themes.css", files.stylesheet, name="resume-themes"),
    path("fonts/<name>", files.font, name="resume-font"),
    path("runs/<uuid:run_id>/wording", wording.decide, name="wording"),
    path("runs/<uuid:run_id>/suggest", wording.suggest, name="suggest"),
    path("runs/<uuid:run_id>", views.show, name="run"),
    path("runs/<uuid:run_id>/progress", views.progress, name="run-progress"),
    path("runs/<uuid:run_id>/rerun", views.rerun, name="rerun"),
    path("runs/<uuid:run_id>/undo", views.undo, name="run-undo"),
    path("runs/<uuid:run_id>/resume.pdf", files.pdf, name="run-pdf"),
    path("runs/<uuid:run_id>/review", remarking.send_review, name="review"),
    path("runs/<uuid:run_id>/review/<int:draft_id>/remove", remarking.remove, name="review-remove"),
    path("runs/<uuid:run_id>/rating", remarking.rate, name="rate"),
    path("runs/<uuid:run_id>/on/<slug:kind>", remarking.select, name="subject"),
    path("runs/<uuid:run_id>/on/<slug:kind>/<slug:slug>", remarking.send, name="remark"),
    path("runs/<uuid:run_id>/letter", letters.letter, name="letter"),
    path("runs/<uuid:run_id>/letter/edit", letters.edit, name="letter-edit"),
    path("runs/<uuid:run_id>/letter/draft", letters.draft, name="letter-draft"),
    path("runs/<uuid:run_id>/letter/progress", letters.letter_progress, name="letter-progress"),
    *(
        path(f"runs/<uuid:run_id>/resume.{kind}", files.resume, {"extension": kind}, name=f"run-{kind}")
        for kind in RESUME_FORMATS
    ),
    *(
        path(f"runs/<uuid:run_id>/letter.{kind}", letters.letter_file, {"extension": kind}, name=f"letter-{kind}")
        for kind in LETTER_FORMATS
    ),
]
