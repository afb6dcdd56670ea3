"""Which lines wait for a person's yes or no, and the edits that record the answers. Nothing here needs Django."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from pool.doubts import doubt_about
from pool.edits import AddFact, ConfirmLines, Edit, HideFact, RemoveItem
from pool.ids import line_key
from pool.periods import format_period
from pool.schema.evidence import Doubt, Entry, Fact, Note, Period, Role
from pool.schema.inputs import Inputs
from pool.schema.profile import Profile, Skills


class EvidenceLine(NamedTuple):
    """A fact, or an aside that may be one."""

    entry: Entry
    role: Role
    item: Fact | Note

    @property
    def key(self) -> str:
        return line_key(self.item.text)

    @property
    def prints(self) -> bool:
        return isinstance(self.item, Fact) and not self.item.hidden

    @property
    def doubt(self) -> str:
        """Why it may not be meant for an employer's eyes, as a few words to show beside it."""
        return doubt_about(self.item.text) or ("" if self.prints else "May not be something that was done")

    @property
    def starts_ticked(self) -> bool:
        return not self.doubt


def evidence_lines(inputs: Inputs) -> Iterator[EvidenceLine]:
    for entry in inputs.entries:
        for role in entry.roles:
            yield from (EvidenceLine(entry, role, fact) for fact in role.facts)
            yield from (EvidenceLine(entry, role, note) for note in role.notes if note.kind == "aside")


def waiting_lines(inputs: Inputs) -> list[EvidenceLine]:
    """In the order of the evidence. A hidden fact isn't asked about until someone shows it again."""
    waiting = set(inputs.unconfirmed)
    lines = (line for line in evidence_lines(inputs) if line.key in waiting) if waiting else ()
    return [line for line in lines if line.prints or isinstance(line.item, Note)]


def all_unconfirmed(inputs: Inputs, but: Collection[str] = ()) -> Inputs:
    """Marks every line as unconfirmed, except the keys in `but`. Removed facts too: a revert can bring them back."""
    keys = {line.key for line in evidence_lines(inputs)} | {line_key(fact.text) for fact in inputs.tombstones}
    return inputs.model_copy(update={"unconfirmed": tuple(sorted(keys.difference(but)))})


def with_new_lines_waiting(inputs: Inputs, before: Inputs) -> Inputs:
    """Marks as unconfirmed each line that `before` lacks, and each that has started or stopped printing."""
    new = {key for key, _ in readings(inputs) - readings(before)}
    return inputs.model_copy(update={"unconfirmed": tuple(sorted(new.union(inputs.unconfirmed)))})


def readings(inputs: Inputs) -> set[tuple[str, bool]]:
    """Each line's key, with whether it prints."""
    return {(line.key, line.prints) for line in evidence_lines(inputs)}


def confirmation_edits(inputs: Inputs, answers: Mapping[str, bool]) -> list[Edit]:
    """`answers` says for each line's key whether it may print. Lines that it leaves out go on waiting."""
    answered = [line for line in waiting_lines(inputs) if line.key in answers]
    edits = answer_edits(inputs, [(line, answers[line.key]) for line in answered])
    return [*edits, ConfirmLines(lines=tuple(line.key for line in answered))] if answered else []


def answer_edits(inputs: Inputs, answers: Iterable[tuple[EvidenceLine, bool]]) -> list[Edit]:
    """A fact that may not print is hidden, and an aside that may becomes a fact."""
    facts = {(line.role.id, line.key) for line in evidence_lines(inputs) if isinstance(line.item, Fact)}
    edits: list[Edit] = []
    for line, may_print in answers:
        if line.prints and not may_print:
            edits.append(HideFact(fact=line.item.id))
        elif may_print and (line.role.id, line.key) not in facts:
            facts.add((line.role.id, line.key))
            edits += [RemoveItem(type="note", id=line.item.id), AddFact(role=line.role.id, text=line.item.text)]
    return edits


def open_doubts(inputs: Inputs) -> list[Doubt]:
    """A person settles a doubt by changing the value, or by removing the doubt to say that the value is right."""
    owners: dict[str, Entry | Role | Profile] = {"": inputs.profile}
    for entry in inputs.entries:
        owners |= {entry.id: entry} | {role.id: role for role in entry.roles}
    return [doubt for doubt in inputs.doubts if doubt.about in owners and _stands(doubt, owners[doubt.about])]


def _stands(doubt: Doubt, owner: Entry | Role | Profile) -> bool:
    match getattr(owner, doubt.field, doubt.value):
        case Period() as period:
            return format_period(period) == doubt.value
        case Skills() as skills:
            return any(doubt.value in group for group in skills.provable.values())
        case tuple() as members:
            return any(doubt.value == getattr(member, "name", member) for member in members)
        case value:
            return bool(value == doubt.value)
