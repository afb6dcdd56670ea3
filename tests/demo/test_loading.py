import pytest
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError

from hermes_resume.accounts.models import Membership, Role
from hermes_resume.accounts.permissions import role_of, visible_candidates
from hermes_resume.demo.loading import HOTEL_SLUG, SLUG, VISITOR, load_demo
from hermes_resume.jobs.models import JobPosting
from hermes_resume.runs.models import Run
from pool.edits import HideFact
from pool.errors import UserError
from pool.revisions import LOCAL_OPERATOR, apply_edits, create_candidate, current_revision, find_candidate
from tests import builders
from tests.conftest import TODAY

pytestmark = pytest.mark.django_db


def test_the_visitor_operates_the_example_candidate_with_no_password():
    visitor = load_demo(today=TODAY)

    assert role_of(visitor, find_candidate(SLUG)) == Role.OPERATOR
    assert not visitor.has_usable_password()
    assert Run.objects.unfinished().count() == 17


def test_every_line_of_the_hotel_manager_is_confirmed():
    visitor = load_demo(today=TODAY)
    manager = find_candidate(HOTEL_SLUG)

    assert role_of(visitor, manager) == Role.OPERATOR
    assert not current_revision(manager).inputs.unconfirmed
    assert manager.postings.count() == 5


def test_loading_again_adds_nothing_and_keeps_an_edit():
    visitor = load_demo(today=TODAY)
    example = find_candidate(SLUG)
    fact = next(current_revision(example).inputs.placed_facts()).fact
    edited = apply_edits(example, [HideFact(fact=fact.id)], author=VISITOR, reason="Trying it out")

    assert load_demo(today=TODAY) == visitor
    assert current_revision(example) == edited
    assert Run.objects.count() == 17


def test_the_visitor_cannot_see_a_real_candidate_in_the_same_folder(candidate):
    visitor = load_demo(today=TODAY)

    assert {seen.slug for seen in visible_candidates(visitor)} == {SLUG, HOTEL_SLUG}
    # A superuser would be given every candidate that is made on the command line.
    assert not visitor.is_superuser


def test_a_real_candidate_with_the_demos_slug_is_left_alone():
    create_candidate(SLUG, builders.sample_inputs(), author=LOCAL_OPERATOR)

    with pytest.raises(UserError, match="isn't the example"):
        load_demo(today=TODAY)

    assert not User.objects.exists()
    assert not JobPosting.objects.exists()


def test_a_visitor_who_was_added_to_a_real_candidate_gets_no_link(candidate):
    Membership.objects.create(user=load_demo(today=TODAY), candidate=candidate, role=Role.REVIEWER)

    with pytest.raises(UserError, match=candidate.slug):
        load_demo(today=TODAY)


def test_a_candidate_made_in_the_demo_stays_open_to_the_visitor():
    visitor = load_demo(today=TODAY)
    mine = create_candidate("mine", builders.sample_inputs(), author=VISITOR)
    Membership.objects.create(user=visitor, candidate=mine, role=Role.OPERATOR)

    assert visible_candidates(load_demo(today=TODAY)).count() == 3


def test_nobody_can_register_the_visitors_name():
    with pytest.raises(ValidationError, match="valid username"):
        User(username=VISITOR).clean_fields(exclude=["password"])
