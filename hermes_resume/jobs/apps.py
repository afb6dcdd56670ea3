from django.apps import AppConfig


class JobsConfig(AppConfig):
    name = "hermes_resume.jobs"
    # Tables, migrations and backups are known by it.
    label = "sources"
