from django.urls import path

from hermes_resume.runs.download import LETTER_FORMATS, RESUME_FORMATS
from hermes_resume.web.views import files

urlpatterns = [
    path("c/<slug:slug>/jobs.csv", files.tracker, name="jobs-csv"),
    path("runs/<uuid:run_id>/letter", files.letter, name="letter"),
    path("runs/<uuid:run_id>/letter/progress", files.letter_progress, name="letter-progress"),
    *(
        path(f"runs/<uuid:run_id>/resume.{extension}", files.resume, {"extension": extension}, name=f"run-{extension}")
        for extension in RESUME_FORMATS
    ),
    *(
        path(f"runs/<uuid:run_id>/letter.{kind}", files.letter_file, {"extension": kind}, name=f"letter-{kind}")
        for kind in LETTER_FORMATS
    ),
]
