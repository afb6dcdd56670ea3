"""Schooling, awards, volunteering and the like. Each section is sure of its best few, whatever the posting asks."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from hermes_resume.engine.select.drafts import PossibleLine
from hermes_resume.engine.select.limits import Limits
from hermes_resume.engine.select.tally import Tally
from hermes_resume.engine.values.chronology import is_new_graduate, newest_first
from hermes_resume.engine.values.reading import Reading
from hermes_resume.engine.values.resume import Mention
from hermes_resume.language.likeness import Likeness
from hermes_resume.language.stems import stems
from pool.schema.evidence import Entry
from pool.schema.inputs import Inputs

# A grade, honours, a thesis and coursework, with room to spare for a second degree.
_NEW_GRADUATE_LINES = 6
# People list their best first, which counts for this share of the impact weight, halving at each place.
_LISTED_FIRST = 1.0


def is_pastime(entry: Entry) -> bool:
    """Under "Interests" or "Hobbies", but not "Research interests"."""
    return entry.type == "other" and frozenset() < stems(entry.heading) <= stems("personal interests and hobbies")


def add_assured(drafts: Sequence[PossibleLine], inputs: Inputs, as_of: date, tally: Tally) -> None:
    """The sections take turns, so that a short page loses the third award before the only membership."""
    by_entry = defaultdict(list)
    for draft in drafts:
        by_entry[draft.line.entry].append(draft)
    place = {draft: number for lines in by_entry.values() for number, draft in enumerate(lines)}

    def merit(draft: PossibleLine) -> float:
        return tally.gain(draft) + tally.policy.impact_weight * _LISTED_FIRST * 0.5 ** place[draft]

    turns = []
    for entries in _sections(inputs.entries):
        lines = sorted((draft for entry in entries for draft in by_entry[entry.id]), key=merit, reverse=True)
        first = entries[0]
        if first.type == "education" and is_new_graduate(inputs, as_of):
            turns += [(0, draft) for draft in lines[:_NEW_GRADUATE_LINES]]
        elif first.type == "earlier_career":
            # In a plain list each line is a whole job.
            turns += [(0, draft) for entry in entries if not entry.label for draft in by_entry[entry.id]]
        else:
            turns += enumerate(lines[: first.section.assured], 1)
    for _, draft in sorted(turns, key=lambda turn: turn[0]):
        if draft not in tally.chosen:
            tally.add(draft)


def mentions(inputs: Inputs, reading: Reading, likeness: Likeness) -> tuple[list[Mention], list[Mention]]:
    """The entries that say something with no line, closest to the job first: the assured ones, and the rest."""
    texts = list(filter(None, [reading.title, reading.company, *(ask.quote for ask in reading.asks)]))
    assured: list[Mention] = []
    spare: list[Mention] = []
    for entries in _sections(mentionable(inputs)):
        if entries[0].section.always_prints:
            continue
        most = entries[0].section.assured
        if texts and len(entries) > most:
            closeness = (likeness.vectors(map(_title, entries)) @ likeness.vectors(texts).T).max(axis=1).round(1)
            entries = [entries[place] for place in (-closeness).argsort(kind="stable")]
        assured += (Mention(entry=entry.id) for entry in entries[:most])
        spare += (Mention(entry=entry.id) for entry in entries[most:])
    return assured, spare


def mentionable(inputs: Inputs) -> list[Entry]:
    limits = Limits(inputs)
    return [entry for entry in inputs.entries if _title(entry) and not limits.barred_skill(entry.name)]


def _title(entry: Entry) -> str:
    return ", ".join(filter(None, (*(role.title for role in entry.roles), entry.label)))


def _sections(entries: Sequence[Entry]) -> list[list[Entry]]:
    sections = defaultdict(list)
    for entry in newest_first(entries):
        if entry.section.is_record:
            sections[entry.type, entry.heading.casefold()].append(entry)
    return list(sections.values())
