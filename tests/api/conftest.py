import pytest
from django.test import Client

from hermes_resume.accounts.keys import create_key
from pool.revisions import create_candidate
from tests import builders


class Api(Client):
    def __init__(self, token):
        super().__init__(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})

    def post(self, path, body=""):
        return super().post(path, body, content_type="application/json")

    def patch(self, path, body=""):
        return super().patch(path, body, content_type="application/json")


@pytest.fixture
def api_for(candidate):
    return lambda scope: Api(create_key(candidate, scope))


@pytest.fixture
def api(api_for):
    return api_for("operate")


@pytest.fixture
def outsider(db):
    other = create_candidate("ivo", builders.inputs(name="Ivo Brandt"), author="test")
    return Api(create_key(other, "operate"))
