"""Plain text, for pasting into a form, and Markdown."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from hermes_resume.engine.export.printable import Printable, safe_line
from hermes_resume.engine.render.paragraphs import Paragraph
from hermes_resume.engine.render.spans import Span

_HEADINGS = {"name": "# ", "section": "## ", "entry": "### ", "role": "#### "}
_EMPHASIS = {"strong": "**", "title": "*"}
_WORD_EDGES = frozenset(" ,.;:()/-")
_INLINE_MARKUP = re.compile(r"[\\`*_\[\]<>~]|&(?! )|(?<!\S)#")
_BLOCK_MARKUP = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=|:]))")


def plain_text(printable: Printable) -> str:
    lines = [printable.notice, ""] if printable.notice else []
    previous = ""
    for paragraph in printable.paragraphs:
        kind, text = paragraph.kind, _tidy(paragraph.text)
        if kind in {"section", "dateline", "prose"} or (
            kind in {"entry", "role"} and previous not in {"section", "entry"}
        ):
            lines.append("")
        lines.append({"section": text.upper(), "bullet": f"- {text}"}.get(kind, text))
        previous = kind
    return "\n".join(lines) + "\n"


def markdown(printable: Printable) -> str:
    lines = [f"> **{printable.notice}**"] if printable.notice else []
    previous = ""
    for paragraph in printable.paragraphs:
        if lines and not paragraph.kind == previous == "bullet":
            lines.append("")
        text = _BLOCK_MARKUP.sub(r"\1\\", _tidy("".join(_marked_up(paragraph))))
        lines.append(("- " if paragraph.kind == "bullet" else _HEADINGS.get(paragraph.kind, "")) + text)
        previous = paragraph.kind
    return "\n".join(lines) + "\n"


def as_uri(url: str) -> str:
    return quote(safe_line(url), safe="%/:?#@&=+,;~")


def _tidy(text: str) -> str:
    return " ".join(safe_line(text).split())


def _marked_up(paragraph: Paragraph) -> Iterator[str]:
    padded, end = f" {paragraph.text} ", 0
    for span in paragraph.spans:
        start, end = end, end + len(span.text)
        may_stress = paragraph.kind not in _HEADINGS and _stands_alone(padded[start : end + 2])
        yield _span(span, _EMPHASIS.get(span.look, "") if may_stress else "")


def _stands_alone(with_neighbours: str) -> bool:
    """Markdown shows the asterisks of emphasis that starts or ends inside a word."""
    before, first = with_neighbours[0], with_neighbours[1]
    last, after = with_neighbours[-2], with_neighbours[-1]
    if before.isalnum() or (last != " " and after.isalnum()):
        return False
    return not _WORD_EDGES.isdisjoint({before, first}) and not _WORD_EDGES.isdisjoint({last, after})


def _span(span: Span, emphasis: str) -> str:
    text = _INLINE_MARKUP.sub(r"\\\g<0>", safe_line(span.text))
    if not (words := text.strip()):
        return text
    shown = f"[{words}]({as_uri(span.url).replace('&', '&amp;')})" if span.url else words
    return text.replace(words, f"{emphasis}{shown}{emphasis}", 1)
