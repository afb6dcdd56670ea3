"""Keeping the candidate's name and contact details out of a prompt, wherever they were typed."""

import re

from hermes_resume.language.words import WORD
from pool.schema.profile import Profile

_EMAIL = r"(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]*\w"
_PHONE_SEPARATOR = r"[ ().-]{0,3}"
# People leave out the country and area codes.
_LOCAL_DIGITS = 7
# Shorter parts of a name are initials and particles.
_SHORTEST_NAME = 2


def personal_details(profile: Profile) -> re.Pattern[str]:
    links = (re.sub(r"^(?:https?://)?(?:www\.)?", "", link).rstrip("/") for link in profile.links)
    whole = [re.escape(text) for text in (profile.name, profile.location, *links) if text]
    # With its capital, so that "Grant" doesn't hide every fact about a grant.
    parts = [part.title() for part in WORD.findall(profile.name) if len(part) >= _SHORTEST_NAME]
    names = [*parts, *(word for word in profile.name.split() if not word.islower() and len(word) > _SHORTEST_NAME)]
    patterns = [
        _EMAIL,
        rf"(?<![A-Za-z])(?:(?i:{'|'.join(whole)})|{'|'.join(map(re.escape, names)) or '(?!)'})(?![a-z])",
    ]
    digits = re.findall(r"\d", re.split(r"(?i)x|#", profile.phone)[0])
    if len(digits) >= _LOCAL_DIGITS:
        patterns.append(_PHONE_SEPARATOR.join(digits[-_LOCAL_DIGITS:]))
    return re.compile("|".join(patterns))
