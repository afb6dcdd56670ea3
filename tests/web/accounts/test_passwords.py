import pytest
from django.test import Client

from hermes_resume.accounts.links import start_reset
from pool.errors import UserError
from tests.people import PASSWORD, client_of, member

NEW = "seven herons on a wire"
TWICE = {"new_password1": NEW, "new_password2": NEW}


def sign_in(password):
    return Client().post("/sign-in", {"username": "oli", "password": password}).status_code


def test_a_change_needs_the_old_password_and_ends_other_sessions(candidate):
    oli = member(candidate, name="oli")
    here, elsewhere = client_of(oli), client_of(oli)
    assert here.post("/password", {"old_password": "guess", **TWICE}).status_code == 422
    here.post("/password", {"old_password": PASSWORD, **TWICE})
    assert here.get("/c/noor/jobs").status_code == 200
    assert elsewhere.get("/c/noor/jobs").status_code == 302
    assert sign_in(NEW) == 302


def test_a_reset_link_lifts_a_lock_out_and_works_once(candidate, client):
    member(candidate, name="oli")
    assert [sign_in("guess") for _ in range(10)][-1] == 429
    link = start_reset("Oli")
    assert client.post(link, {"new_password1": "short", "new_password2": "short"}).status_code == 422
    client.post(link, TWICE)
    assert client.get("/c/noor/jobs").status_code == 200
    assert Client().get(link).status_code == 403
    assert sign_in(NEW) == 302


def test_a_reset_link_is_for_one_account_and_signs_nobody_in_by_itself(candidate, client):
    oli, other = member(candidate, name="oli"), member(candidate, name="max")
    link = start_reset("oli")
    assert client.post(link.replace(f"/{oli.pk}/", f"/{other.pk}/"), TWICE).status_code == 403
    assert client.get(link.replace("/reset/", "/sign-in/")).status_code == 403


def test_an_unknown_name_lists_the_accounts(candidate):
    member(candidate, name="oli")
    with pytest.raises(UserError, match="The accounts are: oli"):
        start_reset("ollie")
