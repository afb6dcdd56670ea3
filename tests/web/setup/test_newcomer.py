import pytest
from django.contrib.auth.models import User

from hermes_resume.accounts.models import Membership
from hermes_resume.web.setup.first_steps import first_steps
from pool.models import Candidate
from pool.revisions import current_revision
from tests.conftest import NURSING_JOB
from tests.people import client_of


def progress(candidate):
    return [step.is_done for step in first_steps(candidate)]


@pytest.mark.parametrize(
    ("name", "slug"),
    [("Zoë O'Hara", "zoe-ohara"), ("Noor", "noor-2"), ("王芳", "candidate"), ("a" * 99, "a" * 40)],
)
def test_the_slug_follows_from_the_name(operator, name, slug):
    reply = operator.post("/candidates/new", {"name": name, "target_roles": "Chef\r\n\r\nCook, Line"})
    assert reply.url == f"/c/{slug}/setup/start"
    added = Candidate.objects.get(slug=slug, memberships__role="operator")
    assert current_revision(added).inputs.profile.target_roles == ("Chef", "Cook, Line")
    assert progress(added) == [False] * 4


@pytest.mark.parametrize("typed", [{"name": " \x07"}, {"email": "nope"}, {"target_roles": "a" * 5000}])
def test_a_bad_form_makes_nobody(operator, typed):
    assert operator.post("/candidates/new", {"name": "Ada", **typed}).status_code == 422
    assert Candidate.objects.count() == 1


def test_neither_a_reviewer_nor_the_demo_account_adds_candidates(candidate, reviewer):
    demo = User.objects.create_user("demo")
    Membership.objects.create(user=demo, candidate=candidate, role="operator")
    for client in (reviewer, client_of(demo)):
        assert client.post("/candidates/new", {"name": "Ada"}).status_code == 403
        assert "Add a candidate" not in client.get("/c/noor/jobs").text


def test_progress_follows_from_the_data(candidate, run_posting):
    assert progress(candidate) == [True, True, False, False]
    skipped = run_posting(NURSING_JOB)
    assert progress(candidate) == [True, True, True, False]
    assert skipped.reason in first_steps(candidate)[-1].advice
    run_posting()
    assert progress(candidate) == [True] * 4


def test_someone_with_no_candidate_is_told_what_to_do(db):
    reply = client_of(User.objects.create_user("sam", password="a")).get("/", follow=True)
    assert reply.status_code == 200
    assert "Ask an operator for an invitation" in reply.text
