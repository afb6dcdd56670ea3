import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from hermes_resume.accounts import invitations
from hermes_resume.accounts.keys import authenticate, create_key
from hermes_resume.accounts.models import ApiKey, Invitation, Membership
from hermes_resume.logs import TextLines
from pool.errors import ConflictError
from tests.people import PASSWORD, client_of, member

PEOPLE, KEYS = "/c/noor/settings", "/c/noor/settings/keys"


def secret_in(reply):
    return re.search(r'id="secret" value="([^"]+)"', reply.text)[1]


def invite(client, role="reviewer"):
    return secret_in(client.post(PEOPLE, {"role": role, "name": "My coach"}))


def join(link, username="rae"):
    return Client().post(link, {"username": username, "password1": PASSWORD, "password2": PASSWORD})


def roles():
    return dict(Membership.objects.values_list("user__username", "role"))


def act_on(client, username, action, **data):
    return client.post(f"{PEOPLE}/people/{Membership.objects.get(user__username=username).pk}/{action}", data)


def test_an_invitation_makes_one_account(operator):
    link = invite(operator)
    assert Client().get(link).status_code == 200
    assert join(link).status_code == 302
    assert join(link, "second").status_code == 403
    assert roles() == {"operator": "operator", "rae": "reviewer"}
    assert not User.objects.get(username="rae").is_superuser


def test_a_link_is_neither_stored_nor_shown_again(operator):
    token = invite(operator).rsplit("/", 1)[1]
    assert token not in str(Invitation.objects.values().get())
    assert token not in operator.get(PEOPLE).text


def test_a_refused_form_keeps_the_link_alive_and_out_of_the_log(operator, caplog):
    link = invite(operator)
    assert join(link, "OPERATOR").status_code == 422
    logged = "".join(map(TextLines().format, caplog.records))
    assert "/join/" in logged
    assert link.rsplit("/", 1)[1] not in logged
    assert join(link).status_code == 302


def test_a_signed_in_person_joins_with_their_account(operator):
    visitor = client_of(User.objects.create_user("sam"))
    link = invite(operator, "operator")
    visitor.get(link)
    assert "sam" not in roles()
    visitor.post(link)
    assert roles()["sam"] == "operator"


def test_trying_your_own_link_neither_demotes_you_nor_spends_it(operator):
    link = invite(operator)
    operator.post(link)
    assert roles() == {"operator": "operator"}
    assert join(link).status_code == 302


def test_a_link_expires(operator, monkeypatch):
    link = invite(operator)
    later = timezone.now() + timedelta(days=7, seconds=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert join(link).status_code == 403


def test_a_link_can_be_withdrawn(operator):
    link = invite(operator)
    operator.post(f"{PEOPLE}/invitations/{Invitation.objects.get().pk}/withdraw")
    assert join(link).status_code == 403


def test_the_loser_of_a_race_for_a_link_gets_no_account(operator):
    link = invite(operator)
    seen = Invitation.objects.get()
    join(link)
    with pytest.raises(ConflictError):
        invitations.accept(seen, User(username="late"))
    assert not User.objects.filter(username="late").exists()


def test_a_link_dies_for_good_when_its_maker_steps_down(candidate, operator):
    link = invite(client_of(member(candidate, name="max")), "operator")
    act_on(operator, "max", "role", role="reviewer")
    act_on(operator, "max", "role", role="operator")
    assert join(link).status_code == 403


def test_the_last_operator_stays(operator, reviewer):
    assert act_on(operator, "operator", "remove").status_code == 409
    assert act_on(operator, "operator", "role", role="reviewer").status_code == 409
    assert act_on(operator, "reviewer", "role", role="owner").status_code == 400
    act_on(operator, "reviewer", "role", role="operator")
    assert act_on(operator, "operator", "remove").url == "/"
    assert roles() == {"reviewer": "operator"}


def test_a_removed_person_loses_their_pages_and_keys(operator, reviewer):
    token = secret_in(reviewer.post(KEYS, {"name": "Script", "scope": "review"}))
    act_on(operator, "reviewer", "remove")
    assert reviewer.get("/c/noor/jobs").status_code == 404
    assert authenticate(token) is None


def test_a_key_is_shown_once_and_works_until_revoked(operator, client):
    reply = operator.post(KEYS, {"name": "Scraper", "scope": "operate"})
    token = secret_in(reply)
    assert "no-store" in reply["Cache-Control"]
    assert token not in operator.get(KEYS).text + str(ApiKey.objects.values().get())
    assert authenticate(token).author == "operator"
    operator.post(f"{KEYS}/{ApiKey.objects.get().pk}/revoke")
    assert authenticate(token) is None


def test_a_reviewer_has_only_their_own_keys_up_to_review(candidate, reviewer):
    other = authenticate(create_key(candidate, "operate", name="Nightly import"))
    assert reviewer.post(KEYS, {"name": "Mine", "scope": "operate"}).status_code == 422
    assert "Nightly import" not in reviewer.get(KEYS).text
    assert reviewer.post(f"{KEYS}/{other.pk}/revoke").status_code == 404
