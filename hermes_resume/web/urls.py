from django.urls import include, path

_PARTS = ("accounts", "history", "insights", "jobs", "proposals", "review", "settings", "setup")

urlpatterns = [path("", include(f"hermes_resume.web.{part}.urls")) for part in _PARTS]
