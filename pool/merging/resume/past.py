"""What a candidate's inputs have ever said, so that an old resume can't quietly undo a correction."""

import re
from collections.abc import Iterable
from datetime import date

from hermes_resume.language.words import fold
from pool.periods import format_period
from pool.schema.evidence import Entry
from pool.schema.inputs import Inputs
from pool.schema.profile import Profile, bare_link

_LEGAL_FORM = re.compile(r"( (inc|incorporated|llc|llp|ltd|limited|plc|corp|corporation|co|gmbh|ag|pty))+$")
PROFILE_VALUES = {
    "name": "Name",
    "headline": "Headline",
    "summary": "Summary",
    "email": "Email",
    "phone": "Phone",
    "location": "Location",
}


def gist(text: str) -> str:
    """Equal for texts that differ only in case, accents and punctuation that means nothing."""
    return " ".join(re.findall(r"\w+(?:[.,]\d+)*|[%+#$€£¥<>~]", fold(text)))


def name_gist(name: str) -> str:
    return _LEGAL_FORM.sub("", gist(name.replace("&", " and "))).removeprefix("the ")


def entry_gist(entry: Entry) -> tuple[str, str]:
    """Its section and its name. A list has no name, so its heading stands for one."""
    heading = entry.heading if entry.type == "other" else ""
    return entry.section.name, name_gist(entry.label or heading)


def link_gist(link: str) -> str:
    return gist(bare_link(link))


class Past:
    """Each mapping leads from words to the id of the item that had them."""

    def __init__(self, versions: Iterable[Inputs]) -> None:
        labels, titles, facts = {}, {}, {}
        others: set[str] = set()
        # Each value that an entry or a role has had in one of its lesser fields, with that item's id.
        self.details: set[tuple[str, str]] = set()
        self.certificates: set[tuple[str, date | None]] = set()
        for inputs in versions:
            self.certificates.update((one.name, one.expires) for one in inputs.profile.certifications)
            others.update(degree.school for degree in inputs.degrees)
            others.update(_profile_texts(inputs.profile))
            for entry in inputs.entries:
                labels[entry_gist(entry)] = entry.id
                self.details.add((entry.id, entry.url))
                for role in entry.roles:
                    titles[entry.id, role.title] = role.id
                    facts.update({text: fact.id for fact in role.facts for text in (fact.text, fact.wording) if text})
                    details = (role.location, role.employment_type, format_period(role.period))
                    self.details.update((role.id, text) for text in details)
                    others.update([*role.skills, *(note.text for note in role.notes)])
        self.entries = labels
        self.roles = {(entry_id, gist(title)): role_id for (entry_id, title), role_id in titles.items()}
        self.facts = facts
        self._others = set(map(link_gist, others))

    def held(self, text: str) -> bool:
        return link_gist(text) in self._others


def _profile_texts(profile: Profile) -> list[str]:
    return [
        *(getattr(profile, field) for field in PROFILE_VALUES),
        *profile.credentials,
        *profile.links,
        *profile.languages,
        *(skill for group in profile.skills.provable.values() for skill in group),
    ]
