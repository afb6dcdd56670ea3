from django.urls import path

from hermes_resume.web.setup import views

urlpatterns = [
    path("c/<slug:slug>/setup", views.overview, name="setup"),
    path("c/<slug:slug>/setup/profile", views.edit_profile, name="setup-profile"),
    path("c/<slug:slug>/setup/evidence", views.evidence, name="setup-evidence"),
    path("c/<slug:slug>/setup/evidence/<slug:entry_id>", views.entry, name="setup-entry"),
    path("c/<slug:slug>/setup/new-entry", views.new_entry, name="setup-entry-new"),
    path("c/<slug:slug>/setup/upload", views.upload, name="setup-upload"),
    path("c/<slug:slug>/setup/policy", views.edit_policy, name="setup-policy"),
]
