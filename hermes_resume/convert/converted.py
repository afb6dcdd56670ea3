"""A draft: the set-up that was read from a resume, and the making of its facts and notes."""

from collections.abc import Iterable
from dataclasses import dataclass
from textwrap import wrap

from pool import ids
from pool.errors import UserError
from pool.schema.base import MAX_TEXT_LENGTH, one_line
from pool.schema.evidence import Entry, Fact, Note, NoteKind, Role
from pool.schema.inputs import Inputs

LOOSE_NOTES = "Notes from the resume"
LOOSE_NOTES_HINT = f"Text that has no place in the draft is kept in “{LOOSE_NOTES}”, which never prints."
MAX_ITEMS = 5000


@dataclass(frozen=True)
class Converted:
    """A draft of a candidate's inputs, for a person to check."""

    inputs: Inputs
    # The document's own text, for showing beside the draft.
    text: str
    hints: tuple[str, ...] = ()
    # The keys of the lines that stood as bullets, and not in paragraphs.
    bullets: frozenset[str] = frozenset()


class Items(ids.FreeIds):
    def claim(self, wanted: str) -> str:
        if len(self.taken) >= MAX_ITEMS:
            raise UserError(f"The resume has more than {MAX_ITEMS:,} lines. Shorten it.")
        return super().claim(wanted)

    def facts(self, entry_id: str, texts: Iterable[str]) -> tuple[Fact, ...]:
        return tuple(Fact(id=self.claim(ids.fact_id(entry_id, text)), text=text) for text in fitted(texts))

    def notes(self, entry_id: str, texts: Iterable[str], kind: NoteKind = "other") -> tuple[Note, ...]:
        return tuple(Note(id=self.claim(ids.note_id(entry_id, text)), kind=kind, text=text) for text in fitted(texts))

    def loose_notes(self, texts: Iterable[str]) -> Entry:
        """An entry with no facts never prints, so it can hold what belongs to no job."""
        entry_id = self.claim(ids.entry_id(LOOSE_NOTES))
        role = Role(id=self.claim(ids.role_id(entry_id, "")), notes=self.notes(entry_id, texts))
        return Entry(id=entry_id, type="personal_project", name=LOOSE_NOTES, roles=(role,))


def keys_of(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(map(ids.line_key, fitted(texts)))


def fitted(texts: Iterable[str]) -> list[str]:
    parts = (part for text in texts for part in wrap(one_line(text), MAX_TEXT_LENGTH, break_on_hyphens=False))
    return list(dict.fromkeys(parts))
