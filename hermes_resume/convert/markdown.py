"""Markdown and plain text as lines."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from hermes_resume.convert.jobs import is_prose
from hermes_resume.convert.lines import MARKER, SourceLine, refuse_long
from hermes_resume.convert.words import is_listed
from hermes_resume.language.dates import find_range

# Plain text indents freely, so an indent is no code block.
_MARKDOWN = MarkdownIt("commonmark", {"html": True}).enable("table").disable(["code", "fence", "html_block"])
_PICTURE_DATA = re.compile(r"data:image/[\w+]{1,20};base64,[\w+/=]+")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")
_FULL_LINE = 60


def read_markdown(text: str) -> list[SourceLine]:
    text = _COLOUR_CODE.sub("", _PICTURE_DATA.sub("", text))
    refuse_long(len(text))
    lines: list[SourceLine] = []
    level, opens_item, row_start = 0, False, 0
    for token in _MARKDOWN.parse(text):
        if token.type in {"heading_open", "heading_close"}:
            level = int(token.tag[1]) if token.nesting > 0 else 0
        elif token.type == "list_item_open":
            opens_item = True
        elif token.type == "tr_open":
            row_start = len(lines)
        elif token.type == "tr_close":
            cells = lines[row_start:]
            links = tuple(link for cell in cells for link in cell.links)
            lines[row_start:] = [SourceLine("\t".join(cell.text for cell in cells), links=links)]
        elif token.type == "inline":
            found = _inline(token.children or [])
            found[0].bullet, opens_item = opens_item, False
            # A rule under a paragraph makes a heading of its last line alone.
            found[-1].level = level
            lines += _unwrapped(found)
    return lines


def _inline(tokens: list[Token]) -> list[SourceLine]:
    lines, is_bold = [SourceLine("")], False
    for token in tokens:
        line = lines[-1]
        if token.type in {"softbreak", "hardbreak"} or (token.type == "html_inline" and token.content[:3] == "<br"):
            lines.append(SourceLine(""))
        elif token.type in {"strong_open", "strong_close"}:
            is_bold = token.nesting > 0
        elif token.type == "link_open":
            line.links += (str(token.attrs["href"]),)
        elif token.type == "html_inline" and _is_markup(token.content):
            line.links += tuple(re.findall(r'href="([^"]+)"', token.content))
        elif token.type in {"text", "code_inline", "html_inline"}:
            line.bold += token.content if is_bold and line.bold == line.text else ""
            line.text += re.sub(r" {3,}", "\t", token.content)
    return lines


def _is_markup(html: str) -> bool:
    tag = re.match(r"</?(\w+)", html)
    return tag is None or is_listed(tag[1], "html_tags")


def _unwrapped(lines: list[SourceLine]) -> list[SourceLine]:
    """A line break within a paragraph is a new line, unless the sentence runs on."""
    joined = lines[:1]
    for above, line in pairwise(lines):
        last = joined[-1]
        is_new = MARKER.match(line.text) or line.bold or line.level or find_range(line.text) or ": " in line.text[:30]
        is_sentence = last.bullet or MARKER.match(last.text) or is_prose(above.text)
        is_open = above.text.endswith(",") or (is_sentence and len(above.text) > _FULL_LINE and above.text[-1] != ".")
        if not is_new and (is_open or (is_sentence and line.text[:1].islower())):
            last.text, last.links = f"{last.text} {line.text}", last.links + line.links
        else:
            joined.append(line)
    return joined
