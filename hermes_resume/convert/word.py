"""A Word document as lines."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from itertools import takewhile
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn

from hermes_resume.convert.lines import SourceLine, refuse_long
from hermes_resume.convert.sections import plain_kind
from hermes_resume.language.dates import find_dates
from pool.errors import UserError

MAX_UNPACKED_BYTES = 30_000_000
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_UNREAD = {_FALLBACK, *map(qn, ("w:pPr", "w:del", "w:moveFrom", "w:txbxContent"))}
_SIGNS = {qn("w:tab"): "\t", qn("w:ptab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_DEEPEST_STYLE = 10
_LINK_FIELD = re.compile(r'HYPERLINK +"([^"]+)"')
# Broken XML is a SyntaxError and an encrypted member a RuntimeError. python-docx trusts the rest, and trips over it.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, SyntaxError, RuntimeError),
    *(KeyError, ValueError, TypeError, AttributeError),
)


def read_word(content: bytes) -> list[SourceLine]:
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise UserError(
                    f"The document unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB. Save it as a PDF."
                )
        document = docx.Document(BytesIO(content))
        styles = {style.get(qn("w:styleId")): style for style in document.styles.element}
    except _DAMAGE as error:
        raise UserError("The file is damaged, or isn't a Word document. Save it again as DOCX or PDF.") from error
    refuse_long(*(sum(1 for _ in document.element.iter(qn(tag))) for tag in ("w:r", "w:p")))

    def margin(kind: str) -> list[SourceLine]:
        parts: list[Any] = [link.target_part for link in document.part.rels.values() if link.reltype == kind]
        lines = (line for part in parts for line in _Reader(part, styles).blocks(part.element))
        return list({line.text: line for line in lines}.values())

    header, footer = margin(RELATIONSHIP_TYPE.HEADER), margin(RELATIONSHIP_TYPE.FOOTER)
    body = _Reader(document.part, styles).body(document.element)
    # A sidebar may be kept in the header, and its last section doesn't run on into the body.
    return (
        header
        + (_as_column(body) if _has_section(header) else body)
        + [replace(line, opens_column=True) for line in footer]
    )


def _has_section(lines: list[SourceLine]) -> bool:
    return any(plain_kind(line.text) and not line.bullet for line in [line for line in lines if line.text.strip()][:-1])


def _as_column(lines: list[SourceLine]) -> list[SourceLine]:
    lines = [line for line in lines if line.text.strip() or line.links]
    return [replace(line, opens_column=True) for line in lines[:1]] + lines[1:]


class _Reader:
    def __init__(self, part: Any, styles: dict[str, Any]) -> None:
        self._part, self._styles = part, styles
        self._boxes: list[list[SourceLine]] = []

    def body(self, root: Any) -> list[SourceLine]:
        """A text box with sections of its own is a sidebar, and is read after the text that it is anchored in."""
        lines = list(self.blocks(root))
        boxed = {id(line) for box in self._boxes for line in box}
        if not any(plain_kind(line.text) == "experience" for line in lines if id(line) not in boxed):
            return lines
        sidebars = [box for box in self._boxes if _has_section(box)]
        aside = {id(line) for box in sidebars for line in box}
        present = set(map(id, lines))
        columns = (_as_column([line for line in box if id(line) in present]) for box in sidebars)
        return [line for line in lines if id(line) not in aside] + [line for column in columns for line in column]

    def blocks(self, parent: Any) -> Iterator[SourceLine]:
        for child in parent:
            if child.tag == qn("w:p"):
                yield from self._paragraph(child)
                for box in _find(child, "w:txbxContent"):
                    lines = list(self.blocks(box))
                    if next(box.iterancestors(qn("w:txbxContent")), None) is None:
                        self._boxes.append(lines)
                    yield from lines
            elif child.tag == qn("w:tbl"):
                yield from self._table(child)
            elif child.tag not in _UNREAD:
                yield from self.blocks(child)

    def _table(self, table: Any) -> list[SourceLine]:
        rows = [
            [[line for line in self.blocks(cell) if line.text.strip()] for cell in _find(row, "w:tc")]
            for row in _find(table, "w:tr")
        ]
        names = rows.pop(0) if _names_columns(rows) else []
        header = [SourceLine("\t".join(cell[0].text for cell in names), furniture=True)] if names else []
        return header + [line for row in rows for line in _row([cell for cell in row if cell])]

    def _paragraph(self, paragraph: Any) -> list[SourceLine]:
        styles = self._ancestry(_value([paragraph], "w:pPr/w:pStyle") or "Normal")
        name = (_value(styles[:1], "w:name") or "").lower()
        level = int(name[-1]) if name[:-1] == "heading " and name[-1].isdecimal() else 0
        is_item = _value([paragraph, *styles], "w:pPr/w:numPr/w:numId") not in {None, "0"}
        lines = [SourceLine("", level=level, bullet=not level and (is_item or name.startswith("list bullet")))]
        for run in _find(paragraph, "w:r"):
            sources = [run, *self._ancestry(_value([run], "w:rPr/w:rStyle")), *styles]
            if not _is_on(sources, "w:rPr/w:vanish"):
                self._add_run(run, sources, lines)
        if lines[0].bullet and all(line.text[:1].islower() for line in lines[1:]):
            return [replace(lines[0], text=" ".join(line.text for line in lines))]
        return lines

    def _add_run(self, run: Any, sources: list[Any], lines: list[SourceLine]) -> None:
        text = "".join(child.text or "" if child.tag == qn("w:t") else _SIGNS.get(child.tag, "") for child in run)
        half_points = _value(sources, "w:rPr/w:sz") or ""
        for number, part in enumerate(text.split("\n")):
            if number:
                lines.append(SourceLine(""))
            line = lines[-1]
            if not line.text.strip():
                line.size = int(half_points) / 2 if half_points.isdecimal() else 11
            line.bold += part if line.bold == line.text and _is_on(sources, "w:rPr/w:b") else ""
            line.text += part.replace("   ", "\t")
        for field in run.iterchildren(qn("w:instrText")):
            lines[-1].links += tuple(_LINK_FIELD.findall(field.text or ""))
        link = self._part.rels.get(run.getparent().get(qn("r:id")))
        if link is not None and link.is_external and link.target_ref not in lines[-1].links:
            lines[-1].links += (link.target_ref,)

    def _ancestry(self, style_id: str | None) -> list[Any]:
        styles: list[Any] = []
        while style_id and style_id in self._styles and len(styles) < _DEEPEST_STYLE:
            styles.append(self._styles[style_id])
            style_id = _value(styles[-1:], "w:basedOn")
        return styles


def _names_columns(rows: list[list[list[SourceLine]]]) -> bool:
    """Whether the first row is short labels, one of them over a column of dates."""
    if len(rows) < 2 or len(rows[0]) < 2 or any(len(row) != len(rows[0]) for row in rows):
        return False
    if any(len(cell) != 1 or len(cell[0].text.split()) > 4 or find_dates(cell[0].text) for cell in rows[0]):
        return False
    is_dated = (all(cell and find_dates(cell[0].text) for cell in column) for column in zip(*rows[1:], strict=True))
    return (len(rows[0]) > 2 or not any(plain_kind(cell[0].text) for cell in rows[0])) and any(is_dated)


def _row(cells: list[list[SourceLine]]) -> list[SourceLine]:
    if any(plain_kind(line.text) for cell in cells if len(cell) > 1 for line in cell):
        for cell in cells[1:]:
            cell[0].opens_column = len(cells[0]) > 1
    elif len(heads := list(takewhile(lambda cell: not cell[0].bullet, cells))) > 1:
        # Cells side by side are one heading, as when the dates have a column of their own.
        main = max(heads, key=len)
        if all(len(cell) <= 3 for cell in heads if cell is not main):
            cells = [_side_by_side(heads, main), *cells[len(heads) :]]
    return [line for cell in cells for line in cell]


def _side_by_side(cells: list[list[SourceLine]], main: list[SourceLine]) -> list[SourceLine]:
    sides = ["\t".join(line.text for line in cell) if cell is not main else main[0].text for cell in cells]
    links = tuple(link for cell in cells for line in (cell[:1] if cell is main else cell) for link in line.links)
    if plain_kind(cells[0][0].text) and len(main) > 1:
        return [line for cell in cells for line in cell]
    return [replace(main[0], text="\t".join(sides), links=links), *main[1:]]


def _find(parent: Any, tag: str) -> Iterator[Any]:
    """The nearest such descendants, outside of deleted text, text boxes and their copies for old versions of Word."""
    for child in parent:
        if child.tag == qn(tag):
            yield child
        elif child.tag not in _UNREAD:
            yield from _find(child, tag)


def _value(sources: list[Any], path: str) -> str | None:
    """A setting, from the first of the elements that has it."""
    for source in sources:
        if (found := source.find("/".join(map(qn, path.split("/"))))) is not None:
            return str(found.get(qn("w:val"), "true"))
    return None


def _is_on(sources: list[Any], path: str) -> bool:
    return _value(sources, path) in {"true", "1", "on"}
