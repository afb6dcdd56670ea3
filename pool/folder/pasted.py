"""One role's bullets, as pasted from a resume or typed a line each."""

from pool.folder.blocks import Block, read_blocks
from pool.folder.drafts import SectionText
from pool.folder.labels import LABELS, Section, says_private, section_of
from pool.folder.problems import FileReport
from pool.folder.statements import Ids, read_statements
from pool.schema.evidence import Fact, Note


def read_pasted(text: str, ids: Ids) -> tuple[list[Fact], list[Note]]:
    """Judged as the bullets of a Markdown entry are. Raises FileProblemsError."""
    report = FileReport("The pasted text")
    blocks = read_blocks(text, 1, report)
    if not any(block.kind == "bullet" for block in blocks):
        # Without bullet marks nothing tells a wrapped line from a new one, so each line stands alone.
        blocks = read_blocks("\n\n".join(line.strip() for line in text.splitlines()), 1, report)
    passages: list[SectionText] = []
    section: Section = "deeds"
    for block in blocks:
        if block.kind == "heading" or (block.key and not block.text) or _is_a_label(block):
            named = section_of(block.label or block.text)
            if block.is_private or says_private(block.label or block.text):
                named = "private"
            section = named if named and named != "open" else "deeds"
            passages.append(SectionText(Block("remark", block.line, block.label or block.text), "other"))
        else:
            passages.append(SectionText(block, _section(block, section)))
    statements = read_statements(passages, ids, report)
    report.raise_errors()
    return statements


def _is_a_label(block: Block) -> bool:
    return not block.key and block.kind != "remark" and says_private(block.text)


def _section(block: Block, under: Section) -> Section:
    if block.kind == "remark" or under == "private":
        return "private"
    return LABELS.text_fields.get(block.key, "other") if block.key else under
