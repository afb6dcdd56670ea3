"""What a posting asks of the candidate and what the job involves, in the posting's own words."""

from collections.abc import Sequence

from hermes_resume.engine.read.skills import Searched
from hermes_resume.engine.values.reading import Qualification

MAX_ASKS = 30
MAX_WORDS = 70
MAX_DUTIES = 12


def read_asks(searched: Sequence[Searched]) -> tuple[Qualification, ...]:
    wanted = [found for found in searched if found.priority != "mentioned" and not found.passage.is_heading]
    return tuple(map(_qualification, wanted[:MAX_ASKS]))


def read_duties(searched: Sequence[Searched]) -> tuple[str, ...]:
    duties = (found.passage for found in searched if found.passage.section == "duties")
    return tuple(passage.text for passage in duties if not passage.is_heading)[:MAX_DUTIES]


def _qualification(found: Searched) -> Qualification:
    quote = " ".join(found.passage.text.split(" ")[:MAX_WORDS])
    return Qualification(
        quote=quote,
        priority="preferred" if found.priority == "preferred" else "required",
        skills=found.skills_between(0, len(quote)),
    )
