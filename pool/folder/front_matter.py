import re
import unicodedata

from pool.errors import FileProblemsError
from pool.folder.blocks import Block, read_blocks
from pool.folder.labels import key_of
from pool.folder.markup import as_markdown
from pool.folder.problems import FileReport
from pool.folder.yaml_text import Node, parse_yaml

_OPENING = re.compile(r"\s*---[ \t]*\n(?=\s*(?:#.*\n\s*)?[\w\"' -]{1,60}:)")
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)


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
