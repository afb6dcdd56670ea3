from django.apps import AppConfig


class QueueConfig(AppConfig):
    name = "hermes_resume.queue"
    # Tables, migrations and backups are known by it.
    label = "background"
