from django.urls import path

from hermes_resume.web.views import model

urlpatterns = [
    path("c/<slug:slug>/settings/model", model.model_settings, name="model"),
]
