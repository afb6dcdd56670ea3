from django.urls import include, path

urlpatterns = [
    path("api/", include("hermes_resume.api.urls")),
    path("", include("hermes_resume.web.urls")),
]

handler400 = "hermes_resume.web.errors.bad_request"
handler403 = "hermes_resume.web.errors.forbidden"
handler404 = "hermes_resume.web.errors.not_found"
handler500 = "hermes_resume.web.errors.server_error"
