from django.urls import path

from hermes_resume.web.history import views

urlpatterns = [
    path("c/<slug:slug>/history", views.history, name="history"),
    path("c/<slug:slug>/history/<int:number>", views.revision, name="revision"),
    path("c/<slug:slug>/history/<int:number>/effects", views.effects, name="revision-effects"),
    path("c/<slug:slug>/history/compare", views.revisions, name="compare-revisions"),
    path("c/<slug:slug>/history/facts/<fact_id>", views.fact, name="fact-history"),
    path("c/<slug:slug>/rerun-affected", views.affected, name="rerun-affected"),
    path("runs/<uuid:run_id>/compare", views.runs, name="compare-runs"),
]
