from django.urls import path

from hermes_resume.web.views import data, keys, model, people

urlpatterns = [
    path("c/<slug:slug>/settings", people.people, name="settings"),
    path("c/<slug:slug>/settings/people/<int:membership_id>/role", people.change_role, name="change-role"),
    path("c/<slug:slug>/settings/people/<int:membership_id>/remove", people.remove, name="remove-member"),
    path("c/<slug:slug>/settings/invitations/<uuid:invitation_id>/withdraw", people.withdraw, name="withdraw-invite"),
    path("c/<slug:slug>/settings/keys", keys.list_keys, name="keys"),
    path("c/<slug:slug>/settings/keys/<uuid:key_id>/revoke", keys.revoke, name="revoke-key"),
    path("c/<slug:slug>/settings/model", model.model_settings, name="model"),
    path("c/<slug:slug>/settings/data", data.data, name="data"),
    path("c/<slug:slug>/settings/data/everything.zip", data.export_all, name="export-all"),
]
