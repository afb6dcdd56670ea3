from contextlib import suppress
from datetime import date
from pathlib import Path

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.db import transaction

from hermes_resume.accounts.models import Membership, Role
from hermes_resume.accounts.permissions import visible_candidates
from hermes_resume.demo import CANDIDATE_DIR, HOTEL_CANDIDATE_DIR, HOTEL_POSTINGS_FILE, POSTINGS_FILE
from hermes_resume.demo.history import start_history
from hermes_resume.engine.posting.files.reading import read_posting_files
from hermes_resume.jobs.details import DuplicatePostingError
from hermes_resume.jobs.intake import submit_posting
from pool.errors import UserError
from pool.folder import read_candidate
from pool.models import Candidate, Revision
from pool.revisions import create_candidate

SLUG = "demo"
HOTEL_SLUG = "demo-hotel"
# Account forms refuse a name with a space, so this can never be a real person's account.
VISITOR = "Demo visitor"
_FIX = "Set HERMES_DATA_DIR to an empty folder for the demo."


@transaction.atomic
def load_demo(*, today: date) -> User:
    """Add whatever of the example data is missing, keep every edit made since, and return the account to show it to."""
    visitor, _ = User.objects.get_or_create(username=VISITOR, defaults={"password": make_password(None)})
    engineer = _load_example(visitor, SLUG, CANDIDATE_DIR, POSTINGS_FILE, today)
    _load_example(visitor, HOTEL_SLUG, HOTEL_CANDIDATE_DIR, HOTEL_POSTINGS_FILE, today)
    start_history(engineer)
    return visitor


def _load_example(visitor: User, slug: str, folder: Path, postings: Path, today: date) -> Candidate:
    candidate = Candidate.objects.filter(slug=slug).first() or _create_example_candidate(visitor, slug, folder)
    _refuse_real_candidates(visitor, candidate)
    # The jobs list shows the newest first, and the file starts with the best fit.
    for posting in reversed(read_posting_files([postings])):
        with suppress(DuplicatePostingError):
            submit_posting(candidate, posting, today=today)
    return candidate


def _create_example_candidate(visitor: User, slug: str, folder: Path) -> Candidate:
    candidate = create_candidate(slug, read_candidate(folder).inputs, author=VISITOR)
    Membership.objects.create(user=visitor, candidate=candidate, role=Role.OPERATOR)
    return candidate


def _refuse_real_candidates(visitor: User, example: Candidate) -> None:
    """The sign-in link needs no password, so it may open only candidates that were made in the demo."""
    made_in_demo = set(Revision.objects.filter(number=1, author=VISITOR).values_list("candidate", flat=True))
    if example.pk not in made_in_demo:
        raise UserError(
            f"This data folder already has a candidate called “{example.slug}” that isn't the example. {_FIX}"
        )
    if real := visible_candidates(visitor).exclude(pk__in=made_in_demo).first():
        raise UserError(f"The demo's account has been given access to “{real.slug}”, so it gets no link. {_FIX}")
