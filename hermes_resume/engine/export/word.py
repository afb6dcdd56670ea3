"""A Word document whose look is all in its styles, so that it stays easy to edit."""

from collections.abc import Mapping
from datetime import datetime, time
from io import BytesIO
from typing import NamedTuple

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_LINE_SPACING
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Pt, RGBColor
from docx.styles.style import ParagraphStyle
from docx.text.paragraph import Paragraph as WordParagraph

from hermes_resume.engine.export.printable import Printable, safe_line
from hermes_resume.engine.export.text import as_uri
from hermes_resume.engine.render import themes
from hermes_resume.engine.render.paragraphs import Paragraph
from hermes_resume.engine.render.spans import Look, is_right_to_left
from pool.schema.policy import Theme


class _Dress(NamedTuple):
    # Word has none of the PDF's fonts, so each theme takes the nearest that comes with it.
    font: str
    # The colours of the name, and of section titles and rules.
    name: str
    accent: str
    centred: bool = False


_DRESSES: dict[Theme, _Dress] = {
    "classic": _Dress("Cambria", "1A1A1A", "1A1A1A", centred=True),
    "modern": _Dress("Calibri", "12343B", "0B6673"),
    "compact": _Dress("Calibri", "1C2B4A", "1C2B4A"),
}
_PARAGRAPH_STYLES: dict[themes.Kind, str] = {
    "name": "Title",
    "headline": "Subtitle",
    "contacts": "Contact Details",
    "section": "Heading 1",
    "entry": "Heading 2",
    "role": "Heading 3",
    "bullet": "List Bullet",
    "text": "Normal",
    "dateline": "Date",
    "prose": "Body Text",
}
_CHARACTER_STYLES: dict[Look, str] = {"strong": "Strong", "title": "Job Title", "quiet": "Details"}
_INK, _GREY, _RED, _BAND = "1A1A1A", "4D4D4D", "9F2A23", "E7EBF2"
_LONGEST_PROPERTY = 255


def word_document(printable: Printable) -> bytes:
    document = docx.Document()
    _set_page(document, printable)
    _set_properties(document, printable)
    # A step tighter than the PDF, which leaves room for another font's line breaks.
    measures = themes.styles(printable.page.theme, max(0, printable.spacing - 1))
    _define_styles(document, printable.page.theme, measures)
    if printable.notice:
        _mark_as_draft(document, printable.notice)
    space_below_heading = 0.0
    for content in printable.paragraphs:
        layout = _add(document, content).paragraph_format
        if space_below_heading:
            layout.space_before = Pt(space_below_heading)
        space_below_heading = measures[content.kind].space_below if content.keep_with_next else 0
    saved = BytesIO()
    document.save(saved)
    return saved.getvalue()


def _element(tag: str, **attributes: str) -> BaseOxmlElement:
    element: BaseOxmlElement = OxmlElement(tag, {qn(f"w:{name}"): value for name, value in attributes.items()})
    return element


def _set_page(document: Document, printable: Printable) -> None:
    section, design = document.sections[0], themes.DESIGNS[printable.page.theme]
    section.page_width, section.page_height = map(Pt, themes.PAPER_SIZES[printable.page.paper])
    section.left_margin = section.right_margin = Pt(design.side_margin)
    section.top_margin = section.bottom_margin = Pt(design.top_margin)
    section.header_distance = section.footer_distance = Pt(14)
    # The library's template would open in Compatibility Mode.
    for setting in document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']"):
        setting.set(qn("w:val"), "15")


def _set_properties(document: Document, printable: Printable) -> None:
    properties, author = document.core_properties, safe_line(printable.author)
    properties.title = f"{'DRAFT – ' if printable.notice else ''}{author} – {printable.what}"[:_LONGEST_PROPERTY]
    properties.author = properties.last_modified_by = author[:_LONGEST_PROPERTY]
    properties.created = properties.modified = datetime.combine(printable.made_on, time(12))
    properties.content_status = "Draft" if printable.notice else ""
    properties.comments = ""
    # The template's thumbnail is a picture of another document.
    package = document.part.package
    for key, relationship in list(package.rels.items()):
        if relationship.reltype == RELATIONSHIP_TYPE.THUMBNAIL:
            del package.rels[key]


def _mark_as_draft(document: Document, notice: str) -> None:
    """The first page says so in its body, since tracking systems and pasting both drop a page's header."""
    section = document.sections[0]
    section.different_first_page_header_footer = True
    for paragraph in (section.header.paragraphs[0], document.add_paragraph()):
        paragraph.text, paragraph.style = notice, "Draft Notice"


def _define_styles(document: Document, theme: Theme, measures: Mapping[themes.Kind, themes.Style]) -> None:
    styles = document.styles
    for name in ("Contact Details", "Date", "Draft Notice"):
        styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
    for kind, name in _PARAGRAPH_STYLES.items():
        _define(styles[name], kind, measures[kind], theme)
    notice = styles["Draft Notice"]
    notice.font.bold, notice.font.color.rgb = True, RGBColor.from_string(_RED)
    notice.paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    styles.add_style("Job Title", WD_STYLE_TYPE.CHARACTER).font.italic = True
    styles.add_style("Details", WD_STYLE_TYPE.CHARACTER).font.color.rgb = RGBColor.from_string(_GREY)


def _define(style: ParagraphStyle, kind: themes.Kind, measure: themes.Style, theme: Theme) -> None:
    dress = _DRESSES[theme]
    # The template's own fonts, colours and borders would win over ours, or show beside them.
    for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:contextualSpacing"):
        inherited.getparent().remove(inherited)
    font, layout = style.font, style.paragraph_format
    font.name, font.size = dress.font, Pt(measure.size)
    font.color.rgb = RGBColor.from_string({"name": dress.name, "section": dress.accent}.get(kind, _INK))
    # An entry's heading mixes looks, and in Word a bold run in a bold style is not bold.
    font.bold = kind in {"name", "section"} or None
    font.all_caps = kind == "section" or None
    layout.space_before, layout.space_after = Pt(measure.space_above), Pt(0)
    layout.line_spacing, layout.line_spacing_rule = Pt(measure.leading), WD_LINE_SPACING.AT_LEAST
    if kind in {"name", "headline", "contacts"}:
        layout.alignment = WD_ALIGN_PARAGRAPH.CENTER if dress.centred else WD_ALIGN_PARAGRAPH.LEFT
    if kind == "bullet":
        layout.left_indent, layout.first_line_indent = Pt(12), Pt(-12)
    # The schema wants a border, then shading, before the spacing.
    (spacing,) = style.element.xpath("w:pPr/w:spacing")
    if measure.rule:
        eighths, padding = round(8 * measure.rule_weight), int(measure.rule - measure.rule_weight)
        border = _element("w:pBdr")
        border.append(_element("w:bottom", val="single", sz=str(eighths), space=str(padding), color=dress.accent))
        spacing.addprevious(border)
    if kind == "section" and themes.DESIGNS[theme].titles == "banded":
        spacing.addprevious(_element("w:shd", val="clear", color="auto", fill=_BAND))
        # Word puts spare leading above the text, which would sit low in its band.
        layout.line_spacing_rule = WD_LINE_SPACING.SINGLE


def _add(document: Document, content: Paragraph) -> WordParagraph:
    paragraph = document.add_paragraph(style=_PARAGRAPH_STYLES[content.kind])
    if content.right_to_left:
        paragraph._p.get_or_add_pPr().append(_element("w:bidi"))
    for span in content.spans:
        style = None if content.kind in {"name", "section"} else _CHARACTER_STYLES.get(span.look)
        run = paragraph.add_run(safe_line(span.text), style)
        if content.right_to_left and any(map(is_right_to_left, span.text)):
            run.font.rtl = True
        if span.url:
            target = document.part.relate_to(as_uri(span.url), RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
            link = OxmlElement("w:hyperlink", {qn("r:id"): target})
            paragraph._p.append(link)
            link.append(run._r)
    return paragraph
