from django.apps import AppConfig


class WebConfig(AppConfig):
    name = "hermes_resume.web"
    # The tables of `in_progress` have the label "web".
    label = "pages"
