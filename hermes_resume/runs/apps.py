from importlib import import_module

from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.db.models.signals import post_save

from hermes_resume.queue.connections import allow_any_text, ask_for_keepalives


class RunsConfig(AppConfig):
    name = "hermes_resume.runs"

    def ready(self) -> None:
        # Django looks for models in models.py alone, and deleting a run must reach this one too.
        import_module("hermes_resume.runs.printed")
        connection_created.connect(allow_any_text)
        connection_created.connect(ask_for_keepalives)
        post_save.connect(import_module("hermes_resume.runs.wording").follow_revision, sender="pool.Revision")
