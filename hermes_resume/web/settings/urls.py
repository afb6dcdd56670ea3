from django.urls import path

from hermes_resume.web.settings import agents, people, views

urlpatterns = [
    path("c/<slug:slug>/settings", people.people, name="settings"),
    path("c/<slug:slug>/settings/people/<int:membership_id>/role", people.change_role, name="change-role"),
    path("c/<slug:slug>/settings/people/<int:membership_id>/remove", people.remove, name="remove-member"),
    path("c/<slug:slug>/settings/invitations/<uuid:invitation_id>/withdraw", people.withdraw, name="withdraw-invite"),
    path("c/<slug:slug>/settings/keys", views.list_keys, name="keys"),
    path("c/<slug:slug>/settings/keys/<uuid:key_id>/revoke", views.revoke, name="revoke-key"),
    path("c/<slug:slug>/settings/model", views.model_settings, name="model"),
    path("c/<slug:slug>/settings/data", views.data, name="data"),
    path("c/<slug:slug>/settings/data/everything.zip", views.export_all, name="export-all"),
    path("c/<slug:slug>/settings/postings", views.intake, name="intake"),
    path("c/<slug:slug>/settings/pushed", agents.pushed_resumes, name="pushed-resumes"),
    path("c/<slug:slug>/settings/logs", agents.workflow_logs, name="workflow-logs"),
    path("pushed/<uuid:pushed_id>", agents.pushed_resume, name="pushed-resume"),
]
