"""How much a whole passage asks of the candidate: by its section, else by how it is worded."""

from collections.abc import Iterator, Sequence

from hermes_resume.engine.posting.passages import Passage
from hermes_resume.engine.posting.patterns import cue, lower
from hermes_resume.engine.posting.statements import statement_at
from hermes_resume.engine.posting.text import field_sentence
from hermes_resume.engine.values.reading import Priority

_ASKS = cue("asks")
_INSISTS = cue("insists")
_SMALL_PRINT = cue("small_print")
_ABOUT_EMPLOYER = cue("about_employer")
_SPEAKS_OF_JOB = cue("speaks_of_job")
_LONGEST_BULLET = 120


def weighed_passages(passages: Sequence[Passage]) -> Iterator[tuple[Passage, Priority]]:
    """The passages that are about the job, each with the priority of its skills unless their own words differ."""
    has_list = any(passage.section == "required" for passage in passages)
    previous: Priority | None = None
    for passage in passages:
        priority = _priority(passage)
        if priority == "mentioned" and previous == "required" and not has_list and _continues_list(passage):
            priority = "required"
        if priority in {"required", "preferred"} and _SMALL_PRINT.search(lower(passage.text)):
            priority = None
        previous = priority
        if priority:
            yield passage, priority


def _priority(passage: Passage) -> Priority | None:
    if passage.section == "required" or passage.section == "preferred":
        return passage.section
    lowered = lower(passage.text)
    asks = _ASKS if passage.section in {"opening", "role", "about", "conditions"} else _INSISTS
    if (asked := asks.search(lowered)) and not _ABOUT_EMPLOYER.search(lowered):
        # "Become fluent in German", among the perks.
        end = (asked.end(), asked.end())
        is_perk = passage.section == "benefits" and statement_at(field_sentence(passage.text), end).is_perk
        return None if is_perk else "required"
    return None if passage.section in {"benefits", "legal"} else "mentioned"


def _continues_list(passage: Passage) -> bool:
    """With no heading to go by, a short line after a requirement is taken for another."""
    is_short = len(passage.text) <= _LONGEST_BULLET
    return is_short and not passage.is_heading and not _SPEAKS_OF_JOB.search(lower(passage.text))
