"""YAML with every scalar left as text, so that NO stays Norway and 0171 stays a phone number."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from pool.errors import FileProblemsError, FileReport, refusal

MAX_DEPTH = 12
MAX_VALUES = 50_000
MAX_CHARACTERS = 1_000_000

_NULLS = {"", "~", "null", "Null", "NULL"}
_SYNTAX_FIX = 'Indent with spaces, close every bracket, and quote text that holds ": " or starts with a sign.'
_FIXES = {"\t": "Replace the tab with spaces.", "`": "Remove the lines of backticks, or quote the text."}


@dataclass(frozen=True)
class Node:
    line: int
    value: "str | list[Node] | dict[str, Node] | None"
    # The numbers of values and characters here, with every alias written out.
    size: int = 1
    characters: int = 0


def parse_yaml(text: str, report: FileReport, first_line: int = 1) -> Node:
    # Word processors and web pages put these where YAML needs a plain space.
    text = text.replace("\u00a0", " ").replace("\u202f", " ")
    try:
        return _Tree(YAML(typ="safe", pure=True).parse(text), report, first_line).document()
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        if mark and (opened := getattr(error, "context_mark", None)) and text[opened.index :][:1] in "[{\"'":
            mark = opened
        line = first_line + (mark.line if mark else text.count("\n", 0, getattr(error, "position", 0)))
        cause = getattr(error, "problem", None) or "it holds a control character"
        fix = _FIXES.get(text[mark.index :][:1], _SYNTAX_FIX) if mark else _SYNTAX_FIX
        raise refusal(report.file, line, f"This isn't valid YAML: {cause}.", fix) from error
    # How ruamel fails on an escape that names no character, and on a version that it doesn't know.
    except (ValueError, OverflowError, AssertionError) as error:
        cause = 'This isn\'t valid YAML: a "\\U" escape or a "%YAML" line can\'t be read.'
        raise refusal(report.file, None, cause, "Remove it.") from error


def dump_yaml(data: object) -> str:
    yaml, text = YAML(), io.StringIO()
    yaml.width = 1_000_000
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump(data, text)
    return text.getvalue()


class _Tree:
    """Built from the parser's events, so that a limit stops the reading as soon as it is passed."""

    def __init__(self, stream: Iterator[events.Event], report: FileReport, first_line: int) -> None:
        self.stream = stream
        self.report = report
        self.first_line = first_line
        self.anchors: dict[str, Node] = {}
        self.count = 0
        self.characters = 0

    def document(self) -> Node:
        nodes = [self._node(event, 0) for event in self.stream if isinstance(event, events.NodeEvent)]
        first, *others = [node for node in nodes if node.value is not None] or [Node(self.first_line, None)]
        if others:
            raise self._refusal(others[0].line, "A second YAML document starts here.", 'Remove the "---" above it.')
        return first

    def _node(self, event: events.NodeEvent, depth: int) -> Node:
        line, count_before, characters_before = self._line(event), self.count, self.characters
        if depth > MAX_DEPTH:
            raise self._refusal(line, f"This is nested more than {MAX_DEPTH} deep.", "Flatten it.")
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self.anchors:
                raise self._refusal(line, f'"*{event.anchor}" names no earlier anchor.', "If it is text, quote it.")
            repeated = self.anchors[event.anchor]
            self._count(repeated.size, repeated.characters, line)
            return repeated
        self._count(1, len(event.value) if isinstance(event, events.ScalarEvent) else 0, line)
        node = Node(line, self._value(event, depth), self.count - count_before, self.characters - characters_before)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def _value(self, event: events.NodeEvent, depth: int) -> str | list[Node] | dict[str, Node] | None:
        if isinstance(event, events.ScalarEvent):
            return None if event.style is None and event.value in _NULLS else str(event.value)
        children = []
        while isinstance(child := next(self.stream), events.NodeEvent):
            children.append(self._node(child, depth + 1))
        return children if isinstance(event, events.SequenceStartEvent) else self._mapping(children)

    def _mapping(self, children: list[Node]) -> dict[str, Node]:
        mapping: dict[str, Node] = {}
        for key, node in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key.value, str):
                self.report.error(key.line, "A key must be plain text.", "Put quotes around it.")
            elif key.value in mapping:
                self.report.error(key.line, f'"{key.value}" is given twice.', "Keep one of them.")
            else:
                mapping[key.value] = replace(node, line=key.line)
        return mapping

    def _count(self, values: int, characters: int, line: int) -> None:
        self.count += values
        self.characters += characters
        for total, limit, what in ((self.count, MAX_VALUES, "values"), (self.characters, MAX_CHARACTERS, "characters")):
            if total > limit:
                cause = f"The file holds more than {limit:,} {what}, counting what its aliases repeat."
                raise self._refusal(line, cause, "Shorten it.")

    def _line(self, event: events.Event) -> int:
        return self.first_line + int(event.start_mark.line)

    def _refusal(self, line: int, cause: str, fix: str) -> FileProblemsError:
        return refusal(self.report.file, line, cause, fix)
