"""Nobody reads or changes what isn't theirs, at any address. A new route is closed until a list here opens it."""

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from hermes_resume.accounts.keys import create_key
from pool.revisions import create_candidate
from tests import builders
from tests.people import PASSWORD, client_of, member
from tests.site import OWNER, address, routes, sample_values

PUBLIC = {"sign-in", "sign-in-link", "sign-out", "welcome", "join", "reset-password", "resume-themes", "resume-font"}
PUBLIC |= {"api:openapi-json", "api:openapi-view", "api:api-root"}
# These are about the person who asks, not about a candidate.
PERSONAL = {"home", "password", "new-candidate"}
# These take no id and no body, and queue work for the key's own candidate.
OWN_WORK = {"api:follow_up_now", "api:start_sweep"}
HIDDEN_FROM_REVIEWERS = {"model", "getting-started", "new-candidate", "setup-entry-new", "setup-upload", "close-remark"}
HIDDEN_FROM_REVIEWERS |= {"scenario-new", "scenarios-import", "scenarios-export"}
HIDDEN_FROM_REVIEWERS |= {"setup-resume", "resume-draft", "rerun-affected", "setup-confirm", "interview"}
HIDDEN_FROM_REVIEWERS |= {"boards", "board", "board-progress", "data", "export-all", "delete-job"}
REVIEWERS_MAY_POST = {
    *("jobs-upload", "paste", "rerun", "wording", "suggest", "remark", "rate", "review", "review-remove"),
    *("accept", "send-back", "agree", "withdraw-sign-off", "keys", "password"),
    *("run-job", "run-waiting", "pushed-resume", "complete", "edit-job"),
    *("letter", "jobs-bulk", "mark-applied", "add-step", "correct-step", "remove-step", "archive", "restore"),
}
OPERATORS_TABLES = ("pool.", "accounts.", "auth.", "feedback.Proposal")
PRIVATE_WORDS = ("Noor", "Vance", "Larkspur", "Marrow", "Fennel", "depots", "Too modest", "Nightly", OWNER, "rowan")
# Enough to make most forms valid, so that a view which checks too late is caught changing something.
TYPED = {"reason": "Because.", "comment": "Hm.", "rating": 4, "role": "operator", "base": 2, "undo": 2}


@pytest.fixture
def values(candidate, run_posting):
    return sample_values(candidate, run_posting)


@pytest.fixture
def other(db):
    return create_candidate("ada", builders.inputs(name="Ada Quill", email="ada@example.com"), author="ada")


def rows(tables=""):
    models = (model for model in apps.get_models() if model._meta.app_label not in {"sessions", "axes"})
    chosen = (model for model in models if model._meta.label.startswith(tables))
    return {model._meta.label: list(model.objects.order_by("pk").values_list(*columns(model))) for model in chosen}


def columns(model):
    """Every request with a key counts towards its rate, which is no change to anyone's data."""
    counters = {"counted_minute", "requests"} if model._meta.label == "accounts.ApiKey" else set()
    return [field.attname for field in model._meta.concrete_fields if field.name not in counters]


def walk(client, values, *, wanted, tables=""):
    """Yield each reply, having checked that it changed nothing in `tables`. Whatever else it did is undone."""
    before = rows(tables)
    for route in filter(wanted, routes()):
        path = address(route, values)
        json = {"content_type": "application/json"} if is_api(route) else {}
        for method in ("GET", "POST"):
            with transaction.atomic():
                with CaptureQueriesContext(connection) as queries:
                    reply = client.get(path) if method == "GET" else client.post(path, TYPED, **json)
                only_read = all(query["sql"].startswith("SELECT") for query in queries)
                assert only_read or rows(tables) == before, f"{method} {route.name} changed something"
                transaction.set_rollback(True)
            yield route, method, reply


def is_api(route):
    return route.name.startswith("api:")


def is_closed(route):
    return route.name not in PUBLIC


def leaked(reply):
    return [word for word in PRIVATE_WORDS if word.encode() in reply.getvalue()]


def test_the_samples_are_real(values):
    """Otherwise a 404 in the other tests would prove nothing."""
    owner = client_of(User.objects.get(username=OWNER))
    for route in routes():
        if is_closed(route) and not is_api(route):
            path = address(route, values)
            with transaction.atomic():
                reply = owner.get(path)
                reply = owner.post(path, TYPED) if reply.status_code == 405 else reply
                transaction.set_rollback(True)
            assert reply.status_code in {200, 204, 286, 302, 400, 409, 422}, route.name


def test_a_visitor_is_asked_to_sign_in(values):
    for route, method, reply in walk(Client(), values, wanted=lambda route: True):
        if is_closed(route) and is_api(route):
            assert reply.status_code in {401, 405}, (method, route.name)
        elif is_closed(route):
            assert reply.headers.get("Location", "").startswith("/sign-in?"), (method, route.name)
        # An invitation says who invites you, and to whose resumes.
        assert route.name == "join" or not leaked(reply), (method, route.name)


@pytest.mark.parametrize("operates_another", [False, True], ids=["an outsider", "another's operator"])
def test_a_stranger_finds_nothing(values, other, operates_another):
    user = member(other, name="max") if operates_another else User.objects.create_user("max", password=PASSWORD)
    for route, method, reply in walk(client_of(user), values, wanted=is_closed):
        if route.name not in PERSONAL:
            assert reply.status_code in {401 if is_api(route) else 404, 405}, (method, route.name)
        assert not leaked(reply), (method, route.name)


def test_an_id_is_no_use_under_ones_own_candidate(values, other):
    def has_slug_and_id(route):
        return "slug" in route.parameters and len(route.parameters) > 1

    client = client_of(member(other, name="max"))
    for route, method, reply in walk(client, {**values, "slug": other.slug}, wanted=has_slug_and_id):
        assert reply.status_code in {404, 405}, (method, route.name)


def test_another_candidates_key_finds_nothing(values, other):
    client = Client(headers={"Authorization": f"Bearer {create_key(other, 'operate')}"})
    for route, method, reply in walk(client, values, wanted=lambda route: is_api(route) and route.name not in OWN_WORK):
        assert not route.parameters or reply.status_code in {400, 404, 405}, (method, route.name)
        assert not leaked(reply), (method, route.name)


def test_a_reviewer_reads_and_proposes_but_changes_no_inputs_or_access(candidate, values):
    client = client_of(member(candidate, "reviewer"))
    pages = walk(client, values, wanted=lambda route: is_closed(route) and not is_api(route), tables=OPERATORS_TABLES)
    for route, method, reply in pages:
        if route.name in HIDDEN_FROM_REVIEWERS or (method == "POST" and route.name not in REVIEWERS_MAY_POST):
            assert reply.status_code in {403, 404, 405}, (method, route.name)
        elif method == "GET":
            assert reply.status_code in {200, 204, 286, 302, 400, 405}, route.name
