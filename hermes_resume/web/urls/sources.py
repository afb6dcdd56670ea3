from django.urls import path

from hermes_resume.web.views import adding, boards

_BOARD = "c/<slug:slug>/jobs/boards/<uuid:board_id>"

urlpatterns = [
    path("c/<slug:slug>/jobs/new", adding.paste, name="paste"),
    path("c/<slug:slug>/jobs/upload", adding.upload, name="jobs-upload"),
    path("c/<slug:slug>/jobs/boards", boards.boards, name="boards"),
    path(_BOARD, boards.edit, name="board"),
    path(f"{_BOARD}/progress", boards.progress, name="board-progress"),
    path(f"{_BOARD}/pause", boards.pause, {"paused": True}, name="pause-board"),
    path(f"{_BOARD}/resume", boards.pause, {"paused": False}, name="resume-board"),
    path(f"{_BOARD}/check", boards.check, name="check-board"),
    path(f"{_BOARD}/remove", boards.remove, name="remove-board"),
]
