from itertools import count

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.text import slugify

from hermes_resume.accounts.models import Membership, Role
from pool.errors import ConflictError
from pool.models import Candidate
from pool.revisions import create_candidate
from pool.schema.inputs import Inputs

_STEM_LENGTH = 40


@transaction.atomic
def add_candidate(inputs: Inputs, *, operator: User) -> Candidate:
    """The slug follows from the name, with a number where it is taken."""
    stem = slugify(inputs.profile.name)[:_STEM_LENGTH].strip("-_") or "candidate"
    for number in count(1):
        try:
            candidate = create_candidate(stem if number == 1 else f"{stem}-{number}", inputs, author=operator.username)
        except ConflictError:
            continue
        break
    Membership.objects.create(user=operator, candidate=candidate, role=Role.OPERATOR)
    return candidate
