from django.urls import path

from hermes_resume.runs.download import LETTER_FORMATS, RESUME_FORMATS
from hermes_resume.web.views import files, letters, remarks, runs, themes, wording

urlpatterns = [
    path("themes.css", themes.stylesheet, name="resume-themes"),
    path("fonts/<name>", themes.font, name="resume-font"),
    path("c/<slug:slug>/complete", files.complete, name="complete"),
    path("c/<slug:slug>/complete/progress", files.complete_waiting, name="complete-progress"),
    path("c/<slug:slug>/complete/resume.pdf", files.complete_file, name="complete-pdf"),
    path("runs/<uuid:run_id>/wording", wording.decide, name="wording"),
    path("runs/<uuid:run_id>", runs.show, name="run"),
    path("runs/<uuid:run_id>/progress", runs.progress, name="run-progress"),
    path("runs/<uuid:run_id>/rerun", runs.rerun, name="rerun"),
    path("runs/<uuid:run_id>/undo", runs.undo, name="run-undo"),
    path("runs/<uuid:run_id>/resume.pdf", runs.pdf, name="run-pdf"),
    path("runs/<uuid:run_id>/review", remarks.send_review, name="review"),
    path("runs/<uuid:run_id>/review/<int:draft_id>/remove", remarks.remove, name="review-remove"),
    path("runs/<uuid:run_id>/rating", remarks.rate, name="rate"),
    path("runs/<uuid:run_id>/on/<slug:kind>", remarks.select, name="subject"),
    path("runs/<uuid:run_id>/on/<slug:kind>/<slug:slug>", remarks.send, name="remark"),
    path("runs/<uuid:run_id>/letter", letters.letter, name="letter"),
    path("runs/<uuid:run_id>/letter/edit", letters.edit, name="letter-edit"),
    path("runs/<uuid:run_id>/letter/draft", letters.draft, name="letter-draft"),
    path("runs/<uuid:run_id>/letter/progress", letters.letter_progress, name="letter-progress"),
    *(
        path(f"runs/<uuid:run_id>/resume.{extension}", files.resume, {"extension": extension}, name=f"run-{extension}")
        for extension in RESUME_FORMATS
    ),
    *(
        path(f"runs/<uuid:run_id>/letter.{kind}", letters.letter_file, {"extension": kind}, name=f"letter-{kind}")
        for kind in LETTER_FORMATS
    ),
]
