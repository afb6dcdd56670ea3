"""Turns a role's passages into facts and notes. Nothing is dropped: what isn't plainly a deed is a note."""

import re
from textwrap import wrap
from typing import cast

from pool.folder.blocks import Block
from pool.folder.drafts import Passage
from pool.folder.labels import LABELS, Section, key_of, section_of
from pool.folder.marks import Mark
from pool.folder.markup import read_inline
from pool.folder.problems import FileReport
from pool.ids import FreeIds, fact_id, note_id
from pool.schema.base import MAX_TEXT_LENGTH
from pool.schema.evidence import Fact, Note, NoteKind
from pool.sentences.filler import is_filler
from pool.sentences.judging import Judge, withholds_what_follows
from pool.sentences.lexicon import is_foreign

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


def read_statements(passages: list[Passage], ids: Ids, report: FileReport) -> tuple[list[Fact], list[Note]]:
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
        self.judge = Judge()
        self.fact_ids: dict[int, str] = {}
        # A line such as "Things I only watched:", while the bullets under it are being read.
        self.withheld_under: Block | None = None

    def add(self, block: Block, section: Section) -> None:
        is_label_kept = section in {"other", "aside", "context"} or block.key in LABELS.value_fields
        text, addresses = read_inline(block.whole if is_label_kept and block.key != "wording" else block.text)
        if (block.mark or block.key == "wording") and len(text) > MAX_TEXT_LENGTH:
            self.report.error(block.line, f"This is over {MAX_TEXT_LENGTH:,} characters long.", "Split it.")
        elif block.key == "wording":
            self._reword(block, text)
        elif block.mark and text:
            self._marked(block.mark, text, section)
        elif section == "deeds":
            self._among_deeds(block, text)
        else:
            self._notes(text, _note_kind(section))
        for address in addresses:
            self._notes(address, "other")

    def _marked(self, mark: Mark, text: str, section: Section) -> None:
        settings = mark.settings
        if mark.kind == "fact":
            id_ = settings.get("id") or self.ids.claim(fact_id(self.ids.entry, text))
            self.facts.append(Fact(id=id_, text=text, hidden="hidden" in settings, follows=settings.get("follows")))
            self.fact_ids[self.judge.accept(text)] = id_
        else:
            id_ = settings.get("id") or self.ids.claim(note_id(self.ids.entry, text))
            self.notes.append(Note(id=id_, kind=cast(NoteKind, settings.get("kind", _note_kind(section))), text=text))
            self.judge.withhold(text)

    def _reword(self, block: Block, wording: str) -> None:
        if self.facts and self.judge.last_is_fact:
            self.facts[-1] = Fact.model_validate(self.facts[-1].model_dump() | {"wording": wording})
        else:
            self.report.error(block.line, "This wording has no fact above it.", "Put it right under its fact.")

    def _among_deeds(self, block: Block, text: str) -> None:
        if self._is_withheld(block) or _PROOF_LABEL.match(text):
            self.judge.withhold(text)
            self._notes(text, "aside")
            return
        if block.kind == "bullet" and len(text) <= MAX_TEXT_LENGTH and is_foreign(text) and not is_filler(text):
            cause = "This bullet isn't in English, so it wasn't checked for private remarks and may print as it is."
            self.report.hint(block.line, cause, "End it with <!-- fact --> if it may, or <!-- note --> if not.")
            self._marked(Mark("fact"), text, "deeds")
            return
        for verdict in self.judge.passage(text):
            if verdict.is_fact:
                id_ = self.fact_ids[verdict.position] = self.ids.claim(fact_id(self.ids.entry, verdict.text))
                follows = None if verdict.follows is None else self.fact_ids[verdict.follows]
                self.facts.append(Fact(id=id_, text=verdict.text, follows=follows))
            else:
                self._notes(verdict.text, "aside")
        is_lead_in = block.kind == "bullet" or text.endswith(":")
        if is_lead_in and not self.judge.last_is_fact and _introduces_notes(text):
            self.withheld_under = block

    def _is_withheld(self, block: Block) -> bool:
        lead = self.withheld_under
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


def _introduces_notes(text: str) -> bool:
    is_heading = len(text.split()) < 7 and section_of(text) in {"aside", "ownership", "context", *_PROOFS}
    return is_heading or withholds_what_follows(text)


def _note_kind(section: Section) -> NoteKind:
    if section == "deeds":
        return "aside"
    return "other" if section == "open" or section == "skills" else section
