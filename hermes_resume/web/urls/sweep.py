from django.urls import path

from hermes_resume.web.views import sweeps

urlpatterns = [
    path("c/<slug:slug>/insights/sweep", sweeps.show, name="sweep"),
    path("c/<slug:slug>/insights/sweep/start", sweeps.start, name="sweep-start"),
    path("c/<slug:slug>/insights/sweep/schedule", sweeps.schedule, name="sweep-schedule"),
    path("c/<slug:slug>/questions/<uuid:question_id>/dismiss", sweeps.dismiss_question, name="dismiss-question"),
]
