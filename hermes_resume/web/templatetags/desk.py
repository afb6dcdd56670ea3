from django import template

from hermes_resume.web.desk import subject_url

register = template.Library()
register.simple_tag(subject_url)
