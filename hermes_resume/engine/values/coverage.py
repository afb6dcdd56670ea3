from collections.abc import Sequence
from statistics import fmean

from hermes_resume.engine.select.wants import PRIORITY_WEIGHTS
from hermes_resume.engine.values.matching import Requirement
from hermes_resume.engine.values.reading import CREDENTIALS
from hermes_resume.engine.values.resume import Resume
from hermes_resume.language.words import fold

# Scores are kept to a tenth of a point, so that equal results are equal and the test can count in whole numbers.
DECIMALS = 3
# A skill that the page only lists is worth less than one that a bullet shows.
_LISTED_CREDIT = 0.5


def coverage(requirements: Sequence[Requirement], resume: Resume) -> float | None:
    """The weighted share of the posting's requirements that the page shows. None if the posting names none."""
    if not requirements:
        return None
    answered = {label for line in resume.lines for label in line.answers}
    listed = {fold(skill) for group in resume.skills for skill in group.skills}

    def credit(wanted: Requirement) -> float:
        if wanted.standing == "gap":
            return 0
        # No bullet is needed to show a licence or a certificate.
        if wanted.label in answered or (wanted.kind in CREDENTIALS and resume.certifications):
            return 1
        return _LISTED_CREDIT if listed.intersection(map(fold, (*wanted.names, *wanted.terms))) else 0

    weights = [PRIORITY_WEIGHTS[wanted.priority] for wanted in requirements]
    return round(fmean([credit(wanted) for wanted in requirements], weights), DECIMALS)
