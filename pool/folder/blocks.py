"""An entry's lines, gathered into headings, fields, bullets and paragraphs.

A Markdown parser would run "field: value" lines into one paragraph and wouldn't know "•", so this goes by lines.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from hermes_resume.language.sentences import opens_sentence
from hermes_resume.language.words import FUNCTION_WORDS
from pool.errors import FileProblemsError, FileReport
from pool.folder.labels import LABELS, is_field, key_of, section_of
from pool.folder.marks import MARK, Mark, take_mark
from pool.folder.markup import STRUCK_OUT, as_markdown
from pool.folder.yaml_text import Node, parse_yaml

BOLD_LINE_LEVEL = 7

_COMMENT = re.compile(r"<!--(.*?)(?:-->|\Z)|^ {0,3}(?:```|~~~)(.*?)(?:^ {0,3}(?:```|~~~)|\Z)", re.DOTALL | re.MULTILINE)
_HEADING = re.compile(r"(#{2,6}|#(?!\d))(?!#) ?(.*)")
_CLOSING_HASHES = re.compile(r" #+$")
_BOLD_LINE = re.compile(r"(\*\*|__)([^*_]{1,200}?):?\1:?( \([^()]{1,80}\))?:?")
_RULE = re.compile(r"[-*_=][-*_= ]{2,}")
_BULLET = re.compile(r"(?:[-*+–—]|\d{1,2}[.)]|\(\d{1,2}\))(?: |$)(?:\[[xX]\] )?|[•◦▪▫‣⁃·●○■□➢➤►✓✔\uf0b7\uf0a7] ?")
_FIELD = re.compile(r"(\*\*|__|\*|)([^\W\d_][\w '’/&-]{0,40}?)(?::\1|\1 ?:(?!//))(.*)")
_OPENING = re.compile(r"\s*---[ \t]*\n(?=\s*(?:#.*\n\s*)?[\w\"' -]{1,60}:)")
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)


@dataclass
class Block:
    """`key` is set on a field. A `remark` is a comment, a quotation, a table row or code: never a fact."""

    kind: Literal["heading", "bullet", "paragraph", "remark"]
    line: int
    text: str
    # A heading's level, or how far anything else is indented.
    depth: int = 0
    label: str = ""
    key: str = ""
    mark: Mark | None = None
    wrapped: list[str] = field(default_factory=list)
    # It has a comment or struck-out words, so its writer has a reservation about it.
    is_private: bool = False

    @property
    def whole(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text


def read_blocks(body: str, first_line: int, report: FileReport) -> list[Block]:
    body, remarks, commented = _without_comments(body, first_line)
    blocks = list(_scan(body, first_line))
    for block in blocks:
        block.text, block.mark = take_mark(" ".join([block.text, *block.wrapped]).strip(), block.line, report)
        lines = range(block.line, block.line + len(block.wrapped) + 1)
        block.is_private = not commented.isdisjoint(lines) or STRUCK_OUT.search(block.text) is not None
    return sorted([*blocks, *remarks], key=lambda block: block.line)


def _without_comments(body: str, first_line: int) -> tuple[str, list[Block], set[int]]:
    """The text, the comments and code taken out of it, and the lines that a comment speaks of."""
    commented = set()
    kept, remarks, position, line = [], [], 0, first_line
    for comment in _COMMENT.finditer(body):
        if not MARK.fullmatch(comment[0]):
            line += body.count("\n", position, comment.start())
            before = body[body.rfind("\n", 0, comment.start()) + 1 : comment.start()]
            remarks.append(Block("remark", line, comment[1] or comment[2] or "", depth=len(before)))
            if comment[1] is not None:
                # Indented on a line of its own, it belongs to the line above.
                commented |= {line - before.isspace(), line, line + comment[0].count("\n")}
            kept += [body[position : comment.start()], "\n" * comment[0].count("\n")]
            line += comment[0].count("\n")
            position = comment.end()
    return "".join(kept) + body[position:], remarks, commented


def _scan(body: str, first_line: int) -> Iterator[Block]:
    previous: Block | None = None
    for number, raw in enumerate(body.split("\n"), first_line):
        text = " ".join(raw.split())
        if _RULE.fullmatch(text) and previous and _is_underlined(previous, text):
            previous.kind, previous.depth = "heading", 1 if text[0] == "=" else 2
        if not text or _RULE.fullmatch(text):
            previous = None
            continue
        expanded = raw.expandtabs(4)
        block = _block(text, number, len(expanded) - len(expanded.lstrip()))
        if previous and _continues(previous, block):
            previous.wrapped.append(block.whole)
        else:
            previous = block
            yield block


def _block(text: str, line: int, indent: int) -> Block:
    if heading := _HEADING.fullmatch(text):
        return Block("heading", line, _CLOSING_HASHES.sub("", heading[2]), len(heading[1]))
    if text[0] in ">|":
        return Block("remark", line, text.lstrip("> "))
    bullet = _BULLET.match(text)
    block = Block("bullet" if bullet else "paragraph", line, text[bullet.end() :] if bullet else text, indent)
    labelled = _FIELD.fullmatch(block.text)
    if labelled and not MARK.search(text) and _names_field(labelled[2], is_bullet=bool(bullet)):
        block.label, block.key, block.text = labelled[2], key_of(labelled[2]), labelled[3].strip()
    elif not bullet and (bold := _BOLD_LINE.fullmatch(text)) and not bold[2].endswith("."):
        return Block("heading", line, bold[2] + (bold[3] or ""), BOLD_LINE_LEVEL)
    return block


def _names_field(label: str, *, is_bullet: bool) -> bool:
    key = key_of(label)
    return is_field(key) or (key == "wording" and is_bullet) or ("_" in label and " " not in label)


def _is_underlined(block: Block, rule: str) -> bool:
    is_one_line = block.kind == "paragraph" and not block.key and not block.wrapped
    return is_one_line and (rule[0] == "=" or (len(block.text.split()) < 7 and section_of(block.text) is not None))


def _continues(previous: Block, block: Block) -> bool:
    """Whether the line is the rest of a wrapped block, and not the next of several lines typed with no bullets."""
    last_line = previous.wrapped[-1] if previous.wrapped else previous.text
    if (
        block.kind != "paragraph"
        or block.key
        or previous.kind == "heading"
        or not last_line
        or last_line.endswith("-->")
    ):
        return False
    if block.depth > previous.depth or last_line.endswith(",") or last_line.split()[-1] in FUNCTION_WORDS:
        return True
    is_labelled = _FIELD.fullmatch(block.text) and (previous.key or block.text[0] in "*_")
    if is_labelled or (previous.key and previous.key not in LABELS.text_fields):
        return False
    first_word = block.text.partition(" ")[0]
    return not opens_sentence(first_word) or (previous.kind == "paragraph" and last_line.endswith("."))


def read_document(text: str, report: FileReport) -> tuple[list[Block], list[Block]]:
    """The front matter's keys as fields, and the blocks of the body."""
    text = re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", text.removeprefix("\ufeff")))
    opening = _OPENING.match(text)
    if opening is None:
        return [], read_blocks(text, 1, report)
    first_line = text.count("\n", 0, opening.end()) + 1
    closing = _CLOSING.search(text, opening.end())
    if closing is None:
        report.error(first_line - 1, "The front matter is never closed.", 'End it with a line of "---".')
        raise report.failure()
    try:
        keys = parse_yaml(text[opening.end() : closing.start()], report, first_line).value
    except FileProblemsError as error:
        report.errors += error.problems
        raise report.failure() from error
    if not isinstance(keys, dict):
        report.error(first_line, "The front matter holds no keys.", 'Write lines like "type: personal_project".')
        raise report.failure()
    fields = [
        Block("paragraph", node.line, as_markdown(_flat(node)), label=label, key=key_of(label) or "note")
        for label, node in keys.items()
        if _flat(node)
    ]
    return fields, read_blocks(text[closing.end() :], text.count("\n", 0, closing.end()) + 1, report)


def _flat(node: Node) -> str:
    if isinstance(node.value, dict):
        return ", ".join(f"{key}: {_flat(child)}" for key, child in node.value.items())
    if isinstance(node.value, list):
        return ", ".join(map(_flat, node.value))
    return " ".join((node.value or "").split())
