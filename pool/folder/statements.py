"""Turns a role's passages into facts and notes. Nothing is dropped: what is private or in doubt is a note."""

import re
from textwrap import wrap
from typing import cast

from hermes_resume.language.clauses import is_action
from pool.doubts import doubt_about
from pool.errors import FileReport
from pool.folder.blocks import Block
from pool.folder.drafts import SectionText
from pool.folder.labels import LABELS, TextKind, key_of, section_of
from pool.folder.marks import Mark
from pool.folder.markup import read_inline
from pool.folder.sentences import RoleSentences
from pool.ids import FreeIds, fact_id, note_id
from pool.schema.base import MAX_TEXT_LENGTH
from pool.schema.evidence import Fact, Note, NoteKind

_PROOFS = {"cannot_prove", "weak_proof", "strong_proof"}
_PROOF_LABELS = (
    key.replace("_", " ").replace("nt ", "n['’]?t ") for key, kind in LABELS.text_fields.items() if kind in _PROOFS
)
_PROOF_LABEL = re.compile(
    rf"(?:^|(?<=[.;:] ))({'|'.join(sorted(_PROOF_LABELS, key=len, reverse=True))})\b ?[:—–-]? ?", re.IGNORECASE
)


class Ids(FreeIds):
    """The ids within one entry."""

    def __init__(self, entry: str, taken: set[str]) -> None:
        super().__init__(taken)
        self.entry = entry


def read_statements(passages: list[SectionText], ids: Ids, report: FileReport) -> tuple[list[Fact], list[Note]]:
    statements = _Statements(ids, report)
    for passage in passages:
        statements.add(passage.block, passage.section)
    return statements.facts, statements.notes


class _Statements:
    def __init__(self, ids: Ids, report: FileReport) -> None:
        self.ids = ids
        self.report = report
        self.facts: list[Fact] = []
        self.notes: list[Note] = []
        self.sentences = RoleSentences()
        self.fact_ids: dict[int, str] = {}
        # A line such as "Things I only watched:", while the bullets under it are being read.
        self.withheld_under: Block | None = None

    def add(self, block: Block, section: TextKind) -> None:
        was_among_deeds = section == "deeds"
        if self._is_withheld(block) or (block.is_private and (was_among_deeds or block.mark)):
            section = "private"
        is_label_kept = section in {"other", "private", "context"} or block.key in LABELS.value_fields
        text, addresses = read_inline(block.whole if is_label_kept and block.key != "wording" else block.text)
        if (block.mark or block.key == "wording") and len(text) > MAX_TEXT_LENGTH:
            self.report.error(block.line, f"This is over {MAX_TEXT_LENGTH:,} characters long.", "Split it.")
        elif block.key == "wording" and not block.is_private:
            self._reword(block, text)
        elif block.mark and text:
            self._marked(block.mark, text, section)
        elif section == "deeds":
            self._among_deeds(block, text)
        else:
            self._notes(text, _note_kind(section))
            if was_among_deeds:
                self.sentences.record(text, is_fact=False)
        if was_among_deeds and block.is_private:
            cause = "This line has a comment or struck-out words, so it is private."
            self.report.hint(block.line, cause, "Remove them if it may print.")
        if was_among_deeds and not self.withheld_under and _introduces_notes(block, text):
            self.withheld_under = block
        for address in addresses:
            self._notes(address, "other")

    def _marked(self, mark: Mark, text: str, section: TextKind) -> None:
        settings = mark.settings
        position = self.sentences.record(text, is_fact=mark.kind == "fact").position
        if mark.kind == "fact":
            id_ = self.fact_ids[position] = settings.get("id") or self.ids.claim(fact_id(self.ids.entry, text))
            hidden = "hidden" in settings or section == "private"
            self.facts.append(Fact(id=id_, text=text, hidden=hidden, follows=settings.get("follows")))
        else:
            id_ = settings.get("id") or self.ids.claim(note_id(self.ids.entry, text))
            self.notes.append(Note(id=id_, kind=cast(NoteKind, settings.get("kind", _note_kind(section))), text=text))

    def _reword(self, block: Block, wording: str) -> None:
        if self.facts and self.sentences.last_is_fact:
            self.facts[-1] = Fact.model_validate(self.facts[-1].model_dump() | {"wording": wording})
        else:
            self.report.error(block.line, "This wording has no fact above it.", "Put it right under its fact.")

    def _among_deeds(self, block: Block, text: str) -> None:
        if _PROOF_LABEL.match(text):
            self.sentences.record(text, is_fact=False)
            self._notes(text, "private")
            return
        for sentence in self.sentences.read(text, is_bullet=block.kind == "bullet" and not block.key):
            if sentence.is_fact:
                id_ = self.fact_ids[sentence.position] = self.ids.claim(fact_id(self.ids.entry, sentence.text))
                follows = None if sentence.follows is None else self.fact_ids[sentence.follows]
                self.facts.append(Fact(id=id_, text=sentence.text, follows=follows))
            else:
                self._notes(sentence.text, "aside")

    def _is_withheld(self, block: Block) -> bool:
        lead = self.withheld_under
        if block.kind == "remark":
            return False
        if lead and block.kind == "bullet" and (lead.kind == "paragraph" or block.depth > lead.depth):
            return True
        self.withheld_under = None
        return False

    def _notes(self, text: str, kind: NoteKind) -> None:
        before, *proofs = _PROOF_LABEL.split(text)
        self._note(before, kind)
        for label, listed in zip(proofs[::2], proofs[1::2], strict=True):
            self._note(listed, _note_kind(LABELS.text_fields.get(key_of(label), kind)))

    def _note(self, text: str, kind: NoteKind) -> None:
        text = text.strip().rstrip(".;") if kind in _PROOFS else text.strip()
        for part in wrap(text, MAX_TEXT_LENGTH) if len(text) > MAX_TEXT_LENGTH else filter(None, [text]):
            self.notes.append(Note(id=self.ids.claim(note_id(self.ids.entry, part)), kind=kind, text=part))


def _introduces_notes(block: Block, text: str) -> bool:
    """Whether the bullets under this line are notes too, as under "Things I only watched:"."""
    if block.mark and block.mark.kind == "fact" and not block.is_private:
        return False
    if block.kind != "bullet" and not text.endswith(":"):
        return False
    is_heading = len(text.split()) < 7 and section_of(text) in {"private", "ownership", "context", *_PROOFS}
    is_label = is_heading and (text.endswith(":") or not is_action(text))
    return bool(block.is_private or block.mark or is_label or doubt_about(text[:MAX_TEXT_LENGTH]))


def _note_kind(section: TextKind) -> NoteKind:
    if section == "deeds":
        return "private"
    return "other" if section == "open" or section == "skills" else section
