"""An entry while it is being read: its blocks sorted by role, before anything is judged or given an id."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pool.folder.blocks import Block
from pool.folder.labels import TextKind


class SectionText(NamedTuple):
    block: Block
    section: TextKind


@dataclass
class RoleDraft:
    line: int
    id: str | None = None
    # From the role's heading or its line under `dates:`. Its own fields come first.
    title: str = ""
    dates: str = ""
    fields: dict[str, list[Block]] = field(default_factory=dict)
    passages: list[SectionText] = field(default_factory=list)

    def first(self, name: str) -> Block | None:
        return next(iter(self.fields.get(name, ())), None)


@dataclass
class EntryDraft:
    # Whatever stands outside every role's own part. In a file with one role, that is everything.
    shared: RoleDraft = field(default_factory=lambda: RoleDraft(line=1))
    roles: list[RoleDraft] = field(default_factory=list)
    heading: Block | None = None

    def every(self, name: str) -> list[Block]:
        return [block for role in (self.shared, *self.roles) for block in role.fields.get(name, ())]
