from django.urls import path

from hermes_resume.web.insights import playbooks, scenarios, sweeps, views

urlpatterns = [
    path("c/<slug:slug>/insights", views.overview, name="insights"),
    path("c/<slug:slug>/insights/experiments", views.feed, name="experiments"),
    path("c/<slug:slug>/insights/runs", views.runs, name="insight-runs"),
    path("c/<slug:slug>/insights/sweep", sweeps.show, name="sweep"),
    path("c/<slug:slug>/insights/sweep/start", sweeps.start, name="sweep-start"),
    path("c/<slug:slug>/insights/sweep/schedule", sweeps.schedule, name="sweep-schedule"),
    path("c/<slug:slug>/questions/<uuid:question_id>/dismiss", sweeps.dismiss_question, name="dismiss-question"),
    path("c/<slug:slug>/insights/lessons", views.lessons, name="lessons"),
    path("c/<slug:slug>/insights/lessons/measure", views.measure, name="measure-lessons"),
    path("c/<slug:slug>/insights/playbook", playbooks.playbook, name="playbook"),
    path("c/<slug:slug>/insights/playbook/playbook.yaml", playbooks.as_file, name="playbook-file"),
    path("c/<slug:slug>/insights/playbook/SKILL.md", playbooks.as_skill, name="playbook-skill"),
    path("c/<slug:slug>/insights/scenarios", scenarios.listing, name="scenarios"),
    path("c/<slug:slug>/insights/scenarios/new", scenarios.new, name="scenario-new"),
    path("c/<slug:slug>/insights/scenarios/import", scenarios.upload, name="scenarios-import"),
    path("c/<slug:slug>/insights/scenarios/export", scenarios.export, name="scenarios-export"),
    path("scenarios/<uuid:scenario_id>", scenarios.show, name="scenario"),
    path("scenarios/<uuid:scenario_id>/retire", scenarios.set_retired, {"retired": True}, name="scenario-retire"),
    path("scenarios/<uuid:scenario_id>/restore", scenarios.set_retired, {"retired": False}, name="scenario-restore"),
]
