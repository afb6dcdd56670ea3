"""The fixed cast of the web tests."""

from django.contrib.auth.models import User
from django.test import Client

from hermes_resume.accounts.models import Membership

PASSWORD = "a long walk by the canal"


def member(candidate, role="operator", name=None):
    user = User.objects.create_user(name or role, password=PASSWORD)
    Membership.objects.create(user=user, candidate=candidate, role=role)
    return user


def client_of(user):
    client = Client()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client
