import pytest

from tests.people import client_of, member


@pytest.fixture
def operator(candidate):
    return client_of(member(candidate, "operator"))


@pytest.fixture
def reviewer(candidate):
    return client_of(member(candidate, "reviewer"))
