"""HTML and Markdown as plain lines."""

import html
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple


class TextLine(NamedTuple):
    text: str
    # Set apart by its markup: a heading, or bold from end to end.
    prominent: bool


_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*+(?::\w+)?)(?:[\s/][^<>]*+)?>|<![^<>]*+>")
_ESCAPED_TAG = re.compile(r"&lt;/?(?:p|div|li|ul|br|h\d|strong)\b")
_BLOCKS = frozenset(
    {"p", "div", "br", "li", "ul", "ol", "tr", "table", "section", "article", "hr", "dd", "dt", "title", "blockquote"}
)
_INVISIBLE = frozenset({"script", "style", "noscript", "template", "svg"})
_LINK = re.compile(r"!?\[([^\[\]\n]{0,200})\]\([^()\s]{0,500}\)")
_ESCAPE = re.compile(r"\\([-+#*_.()&\[\]!])")
_UNDERSCORED = re.compile(r"(?<!\w)_{1,2}([^_\n]{1,200})_{1,2}(?!\w)")
_MARKER = re.compile(r"(?:[-*+–—>·o]\s+|-(?=[A-Za-z])|\(?\d{1,2}[.)]\s+|[^\w\s\"'“(.$£€₹¥#*<\[+-]+\s*)+")
_ANSWER = re.compile(r"yes(?: ?[-–—,].*)?|no|none|not (?:required|applicable)", re.IGNORECASE)
_LABEL = re.compile(r"(.{0,40}[^\W\d]) ?[:?]?")
_NOISE = re.compile("[\u200b-\u200d\ufeff\u00ad`]")


def plain_lines(source: str) -> Iterator[TextLine]:
    """A form's label over its answer is one line, "Remote job: No", because the label alone says the opposite."""
    above: TextLine | None = None
    for line in _lines(source):
        if above and _ANSWER.fullmatch(line.text) and (label := _LABEL.fullmatch(above.text)):
            yield TextLine(f"{label[1]}: {line.text}", False)
            above = None
            continue
        if above:
            yield above
        above = line
    if above:
        yield above


def _lines(source: str) -> Iterator[TextLine]:
    if _ESCAPED_TAG.search(source):
        source = html.unescape(source)
    text = _without_tags(source) if "<" in source else source
    # Boards escape entities twice.
    text = html.unescape(html.unescape(text))
    text = _NOISE.sub("", unicodedata.normalize("NFC", text)).replace("’", "'").replace("‑", "-")
    for raw in _without_markdown(text).splitlines():
        line = without_marker(" ".join(raw.split()))
        bold = line.startswith("**") and "**" not in line.strip("*: ")
        plain = without_marker(" ".join(line.replace("*", "").lstrip("# ").split()))
        if plain.strip("-=_|:. "):
            yield TextLine(plain, bold or line.startswith(("# ", "##")))


def without_marker(line: str) -> str:
    marker = _MARKER.match(line)
    return line[marker.end() :] if marker else line


def _without_tags(source: str) -> str:
    """Headings and bold come out as Markdown, so that one reader serves both."""
    parts = []
    position = 0
    hidden_by = ""
    for tag in _TAG.finditer(source):
        closing, name = tag[1], (tag[2] or "").lower()
        if not hidden_by:
            parts += [source[position : tag.start()], _as_markdown(name, bool(closing))]
            if name in _INVISIBLE and not closing and not tag[0].endswith("/>"):
                hidden_by = name
        elif closing and name == hidden_by:
            hidden_by = ""
        position = tag.end()
    return "".join(parts) + ("" if hidden_by else source[position:])


def _as_markdown(tag: str, closing: bool) -> str:
    if tag in _BLOCKS:
        return "\n"
    if tag in {"h1", "h2", "h3", "h4", "h5", "h6"}:
        return "\n" if closing else "\n# "
    if tag in {"td", "th"}:
        return " "
    return "**" if tag in {"b", "strong"} else ""


def _without_markdown(text: str) -> str:
    if "](" in text:
        text = _LINK.sub(r"\1", text)
    if "_" in text:
        text = _UNDERSCORED.sub(r"\1", text)
    return _ESCAPE.sub(r"\1", text)
