from django.urls import include, path

urlpatterns = [
    path("api/", include("hermes_resume.api.urls")),
    path("", include("hermes_resume.web.accounts.urls")),
    path("", include("hermes_resume.web.history.urls")),
    path("", include("hermes_resume.web.insights.urls")),
    path("", include("hermes_resume.web.jobs.urls")),
    path("", include("hermes_resume.web.proposals.urls")),
    path("", include("hermes_resume.web.review.urls")),
    path("", include("hermes_resume.web.settings.urls")),
    path("", include("hermes_resume.web.setup.urls")),
]

handler400 = "hermes_resume.web.errors.bad_request"
handler403 = "hermes_resume.web.errors.forbidden"
handler404 = "hermes_resume.web.errors.not_found"
handler500 = "hermes_resume.web.errors.server_error"
