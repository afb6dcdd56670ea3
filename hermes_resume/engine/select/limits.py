"""What the profile forbids a line to say."""

from functools import lru_cache
from math import ceil

from hermes_resume.engine.vocabulary import find_term
from hermes_resume.engine.write.words import stems
from pool.schema.profile import Skills


def barred_skill(text: str, skills: Skills) -> str | None:
    return next((skill for skill in skills.never_claim if names(text, skill)), None)


def unframed_skill(text: str, skills: Skills) -> str | None:
    """A skill under `with_framing` that the text names without telling the story that the framing tells."""
    framed = skills.with_framing.items()
    return next((skill for skill, framing in framed if names(text, skill) and not _frames(text, skill, framing)), None)


@lru_cache(maxsize=100_000)
def names(text: str, term: str) -> bool:
    return bool(find_term(text, term))


def _frames(text: str, skill: str, framing: str) -> bool:
    story = stems(framing) - stems(skill)
    return len(story & stems(text)) >= min(2, ceil(len(story) / 3))
