from django.urls import path

from hermes_resume.web.setup import resume_views

urlpatterns = [
    path("c/<slug:slug>/setup/resume", resume_views.upload_resume, name="setup-resume"),
    path("resume-drafts/<uuid:resume_id>", resume_views.check_draft, name="resume-draft"),
    path("resume-drafts/<uuid:resume_id>/discard", resume_views.discard_draft, name="resume-draft-discard"),
]
