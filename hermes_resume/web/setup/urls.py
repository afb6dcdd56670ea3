from django.urls import path

from hermes_resume.web.setup import confirming, from_resume, health, newcomer, views

urlpatterns = [
    path("c/<slug:slug>/setup", views.overview, name="setup"),
    path("c/<slug:slug>/setup/profile", views.edit_profile, name="setup-profile"),
    path("c/<slug:slug>/setup/evidence", views.evidence, name="setup-evidence"),
    path("c/<slug:slug>/setup/evidence/<slug:entry_id>", views.entry, name="setup-entry"),
    path("c/<slug:slug>/setup/new-entry", views.new_entry, name="setup-entry-new"),
    path("c/<slug:slug>/setup/upload", views.upload, name="setup-upload"),
    path("c/<slug:slug>/setup/confirm", confirming.confirm, name="setup-confirm"),
    path("c/<slug:slug>/setup/confirm/rerun", confirming.rerun, name="rerun-held"),
    path("c/<slug:slug>/setup/policy", views.edit_policy, name="setup-policy"),
    path("candidates/new", newcomer.new_candidate, name="new-candidate"),
    path("c/<slug:slug>/setup/start", newcomer.getting_started, name="getting-started"),
    path("c/<slug:slug>/setup/health", health.show, name="setup-health"),
    path("c/<slug:slug>/setup/health/interview", health.ask, name="interview"),
    path("c/<slug:slug>/setup/resume", from_resume.upload_resume, name="setup-resume"),
    path("resume-drafts/<uuid:resume_id>", from_resume.check_draft, name="resume-draft"),
    path("resume-drafts/<uuid:resume_id>/discard", from_resume.discard_draft, name="resume-draft-discard"),
    path("c/<slug:slug>/complete", views.complete, name="complete"),
    path("c/<slug:slug>/complete/progress", views.complete_waiting, name="complete-progress"),
    path("c/<slug:slug>/complete/resume.pdf", views.complete_file, name="complete-pdf"),
]
