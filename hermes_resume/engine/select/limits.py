"""What the profile forbids a resume to say."""

import re
from functools import lru_cache

from hermes_resume.engine.match.naming import Naming
from hermes_resume.engine.match.sightings import frames
from hermes_resume.engine.values.reading import CREDENTIALS
from hermes_resume.engine.vocabulary import find_term, kind_of
from pool.schema.inputs import Inputs


class Limits:
    def __init__(self, inputs: Inputs) -> None:
        self._naming = Naming(inputs.policy.terms)
        spellings, skills = self._naming.spellings, inputs.profile.skills
        self._barred = [spelling for skill in skills.never_claim for spelling in spellings(skill)]
        self._framings = {name: story for skill, story in skills.with_framing.items() for name in spellings(skill)}

    def barred_skill(self, text: str) -> str | None:
        return next((skill for skill in self._barred if _might_name(text, skill)), None)

    def bars_certificate(self, name: str) -> bool:
        """Only if the certificate itself is barred. A tool in its name is part of a name, as in an employer's."""
        key = self._naming.key
        return any(
            key(skill) == key(name) or (kind_of(skill) in CREDENTIALS and names(name, skill)) for skill in self._barred
        )

    def unframed_skill(self, text: str) -> str | None:
        """A skill under `with_framing` that the text names without telling the story that the framing tells."""
        named = ((skill, framing) for skill, framing in self._framings.items() if names(text, skill))
        return next((skill for skill, framing in named if not frames(text, skill, framing)), None)

    def allow_listing(self, skill: str) -> bool:
        return not self.barred_skill(skill) and not any(names(skill, framed) for framed in self._framings)


@lru_cache(maxsize=100_000)
def names(text: str, term: str) -> bool:
    return bool(find_term(text, term))


@lru_cache(maxsize=100_000)
def _might_name(text: str, term: str) -> bool:
    """The vocabulary lets "Rust Recipes" pass as a title. A claim that must never be made gets no such doubt."""
    is_spelt_out = len(term) > 2 and re.search(rf"(?<![\w+#]){re.escape(term)}(?![\w+#&])", text) is not None
    return is_spelt_out or names(text, term)
