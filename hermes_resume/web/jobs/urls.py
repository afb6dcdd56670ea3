from django.urls import path

from hermes_resume.jobs.models import Shelf
from hermes_resume.web.jobs import adding, boards, editing, queue, tracking, views

_BOARD = "c/<slug:slug>/jobs/boards/<uuid:board_id>"

urlpatterns = [
    path("", queue.home, name="home"),
    path("c/<slug:slug>/jobs", views.jobs, name="jobs"),
    path("c/<slug:slug>/jobs/live", views.live, name="jobs-live"),
    path("c/<slug:slug>/jobs/bulk", views.bulk, name="jobs-bulk"),
    path("c/<slug:slug>/jobs/<uuid:posting_id>", views.job, name="job"),
    path("c/<slug:slug>/jobs/<uuid:posting_id>/edit", editing.edit, name="edit-job"),
    path("c/<slug:slug>/jobs/<uuid:posting_id>/delete", editing.delete, name="delete-job"),
    path("runs/<uuid:run_id>/next", queue.next_job, name="next-job"),
    path("runs/<uuid:run_id>/accept", queue.accept, name="accept"),
    path("runs/<uuid:run_id>/send-back", queue.send_back, name="send-back"),
    path("runs/<uuid:run_id>/agree", queue.agree, name="agree"),
    path("runs/<uuid:run_id>/withdraw", queue.withdraw, name="withdraw-sign-off"),
    path("runs/<uuid:run_id>/applied", tracking.mark_applied, name="mark-applied"),
    path("runs/<uuid:run_id>/steps", tracking.add_step, name="add-step"),
    path("runs/<uuid:run_id>/steps/<uuid:step_id>", tracking.correct_step, name="correct-step"),
    path("runs/<uuid:run_id>/steps/<uuid:step_id>/remove", tracking.remove_step, name="remove-step"),
    path("runs/<uuid:run_id>/archive", tracking.shelve, {"shelf": Shelf.ARCHIVED}, name="archive"),
    path("runs/<uuid:run_id>/restore", tracking.shelve, {"shelf": Shelf.ACTIVE}, name="restore"),
    path("c/<slug:slug>/jobs/new", adding.paste, name="paste"),
    path("c/<slug:slug>/jobs/upload", adding.upload, name="jobs-upload"),
    path("c/<slug:slug>/jobs/boards", boards.boards, name="boards"),
    path(_BOARD, boards.edit, name="board"),
    path(f"{_BOARD}/progress", boards.progress, name="board-progress"),
    path(f"{_BOARD}/pause", boards.pause, {"paused": True}, name="pause-board"),
    path(f"{_BOARD}/resume", boards.pause, {"paused": False}, name="resume-board"),
    path(f"{_BOARD}/check", boards.check, name="check-board"),
    path(f"{_BOARD}/remove", boards.remove, name="remove-board"),
    path("c/<slug:slug>/jobs/run-waiting", views.run_all, name="run-waiting"),
    path("c/<slug:slug>/jobs/<uuid:posting_id>/run", views.run_one, name="run-job"),
    path("c/<slug:slug>/jobs.csv", views.tracker, name="jobs-csv"),
]
