from django.apps import AppConfig


class InProgressConfig(AppConfig):
    name = "hermes_resume.in_progress"
    # Tables, migrations and backups are known by it.
    label = "web"
