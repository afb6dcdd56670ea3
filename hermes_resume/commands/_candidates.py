from typing import TYPE_CHECKING

from hermes_resume.commands._database import open_database
from pool.errors import UserError

if TYPE_CHECKING:
    from pool.models import Candidate


def one_or_all(slug: str | None) -> list["Candidate"]:
    """Opens the database."""
    open_database()
    from pool.models import Candidate
    from pool.revisions import find_candidate

    found = [find_candidate(slug)] if slug else list(Candidate.objects.order_by("slug"))
    if not found:
        raise UserError("There is no candidate yet. Add one with `hermes-resume candidate import`.")
    return found
