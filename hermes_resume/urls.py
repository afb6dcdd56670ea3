from django.urls import include, path

urlpatterns = [
    path("api/", include("hermes_resume.api.urls")),
    path("", include("hermes_resume.web.urls")),
]

handler400 = "hermes_resume.web.views.errors.bad_request"
handler403 = "hermes_resume.web.views.errors.forbidden"
handler404 = "hermes_resume.web.views.errors.not_found"
handler500 = "hermes_resume.web.views.errors.server_error"
