from django.urls import path

from hermes_resume.web.views import insights

urlpatterns = [
    path("c/<slug:slug>/insights", insights.overview, name="insights"),
    path("c/<slug:slug>/insights/experiments", insights.feed, name="experiments"),
    path("c/<slug:slug>/insights/runs", insights.runs, name="insight-runs"),
]
