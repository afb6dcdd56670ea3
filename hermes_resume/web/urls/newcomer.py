from django.urls import path

from hermes_resume.web.views import health, newcomer

urlpatterns = [
    path("candidates/new", newcomer.new_candidate, name="new-candidate"),
    path("c/<slug:slug>/setup/start", newcomer.getting_started, name="getting-started"),
    path("c/<slug:slug>/setup/health", health.health, name="pool-health"),
]
