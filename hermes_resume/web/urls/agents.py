from django.urls import path

from hermes_resume.web.views import agents, intake

urlpatterns = [
    path("c/<slug:slug>/settings/postings", intake.intake, name="intake"),
    path("c/<slug:slug>/jobs/run-waiting", intake.run_all, name="run-waiting"),
    path("c/<slug:slug>/jobs/<uuid:posting_id>/run", intake.run_one, name="run-job"),
    path("c/<slug:slug>/settings/pushed", agents.pushed_resumes, name="pushed-resumes"),
    path("c/<slug:slug>/settings/logs", agents.workflow_logs, name="workflow-logs"),
    path("pushed/<uuid:pushed_id>", agents.pushed_resume, name="pushed-resume"),
]
