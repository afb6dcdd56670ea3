from django.test import Client

from hermes_resume.accounts.first_account import set_up_path
from hermes_resume.accounts.links import sign_in_path
from tests.people import PASSWORD, member


def test_a_page_asks_a_stranger_to_sign_in(client, candidate):
    assert client.get("/c/noor/jobs").url == "/sign-in?next=/c/noor/jobs"


def test_an_htmx_request_with_no_session_is_told_so_and_not_redirected(client, candidate):
    reply = client.post("/c/noor/jobs/new", headers={"HX-Request": "true"})
    assert reply.status_code == 401
    assert "Your session has ended" in reply.text


def test_a_link_signs_in_once(candidate):
    link = sign_in_path(member(candidate))
    assert Client().get(link).status_code == 302
    assert Client().get(link).status_code == 403


def test_the_first_account_operates_local_candidates_and_spends_its_link(client, candidate):
    link = set_up_path()
    client.post(link, {"username": "oli", "password1": PASSWORD, "password2": PASSWORD})
    assert candidate.memberships.get(user__username="oli").role == "operator"
    assert set_up_path() is None
    assert Client().get(link).status_code == 403


def test_a_made_up_link_makes_no_account(client, db):
    assert client.get("/welcome/anything").status_code == 403


def test_guessing_passwords_is_throttled(client, candidate):
    member(candidate, name="oli")
    for _ in range(10):
        client.post("/sign-in", {"username": "oli", "password": "guess"})
    assert client.post("/sign-in", {"username": "oli", "password": PASSWORD}).status_code == 429
