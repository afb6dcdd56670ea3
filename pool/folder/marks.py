"""The comment that pins a line as a fact, a note or a role: `<!-- fact id=f-1a2b hidden -->`."""

import re
from dataclasses import dataclass, field
from typing import get_args

from pool.errors import FileReport, suggest
from pool.schema.evidence import NoteKind

ID = re.compile(r"[A-Za-z0-9_-]{1,80}")
# "<!-- note -->" and "<!-- note id=... -->" are marks, but "<!-- note to self -->" is an ordinary comment.
MARK = re.compile(r"<!-- ?(fact|note|role)((?: (?:hidden|\w+=)[^<>]{0,300}?)?) ?-->", re.IGNORECASE)

_SETTINGS = {"fact": ("id", "hidden", "follows"), "note": ("id", "kind"), "role": ("id",)}


@dataclass(frozen=True)
class Mark:
    kind: str
    settings: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        settings = (f"{name}={value}" if value else name for name, value in self.settings.items())
        return f"<!-- {' '.join([self.kind, *settings])} -->"


def take_mark(text: str, line: int, report: FileReport) -> tuple[str, Mark | None]:
    found = MARK.search(text)
    if found is None:
        return text, None
    kind, settings = found[1].lower(), {}
    for name, _, value in (setting.partition("=") for setting in found[2].split()):
        name = name.lower()
        if name not in _SETTINGS[kind]:
            report.error(line, f'"{name}" isn\'t a setting of a {kind}.', suggest(name, _SETTINGS[kind]))
        elif name == "hidden" and value:
            report.error(line, '"hidden" takes no value.', "Write the word alone, or remove it.")
        elif name == "kind" and value not in get_args(NoteKind):
            report.error(line, f'"{value}" isn\'t a kind of note.', suggest(value, get_args(NoteKind)))
        elif name != "hidden" and not ID.fullmatch(value):
            report.error(line, f'"{value}" isn\'t an id.', 'Use up to 80 letters, digits, "-" and "_".')
        else:
            settings[name] = value
    if MARK.search(text, found.end()):
        report.error(line, "This line has two marks.", "Give each fact or note its own bullet.")
    return (text[: found.start()] + text[found.end() :]).strip(), Mark(kind, settings)
