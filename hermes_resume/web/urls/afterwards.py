from django.urls import path

from hermes_resume.web.views import lessons, playbooks

urlpatterns = [
    path("c/<slug:slug>/insights/lessons", lessons.lessons, name="lessons"),
    path("c/<slug:slug>/insights/lessons/measure", lessons.measure, name="measure-lessons"),
    path("c/<slug:slug>/insights/playbook", playbooks.playbook, name="playbook"),
    path("c/<slug:slug>/insights/playbook/playbook.yaml", playbooks.as_file, name="playbook-file"),
    path("c/<slug:slug>/insights/playbook/SKILL.md", playbooks.as_skill, name="playbook-skill"),
]
