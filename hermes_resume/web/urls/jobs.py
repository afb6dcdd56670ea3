from django.urls import path

from hermes_resume.web.views import jobs

urlpatterns = [
    path("", jobs.home, name="home"),
    path("c/<slug:slug>/jobs", jobs.jobs, name="jobs"),
    path("c/<slug:slug>/jobs/new", jobs.paste, name="paste"),
]
