from hermes_resume.accounts.keys import authenticate, create_key
from hermes_resume.accounts.models import ApiKey
from hermes_resume.accounts.permissions import key_allows
from tests.people import member


def allowed(token):
    return [scope for scope in ("ingest", "review", "operate") if key_allows(authenticate(token), scope)]


def test_a_key_is_stored_only_as_a_hash(candidate):
    token = create_key(candidate, "review")
    assert token not in str(ApiKey.objects.values().get())
    assert authenticate(token).candidate == candidate
    assert authenticate(token + "x") is None


def test_a_scope_covers_the_ones_below_it(candidate):
    assert allowed(create_key(candidate, "review")) == ["ingest", "review"]


def test_a_key_loses_what_its_maker_loses(candidate):
    maker = member(candidate)
    token = create_key(candidate, "operate", made_by=maker)
    maker.memberships.update(role="reviewer")
    assert allowed(token) == ["ingest", "review"]
    maker.memberships.all().delete()
    assert allowed(token) == []
