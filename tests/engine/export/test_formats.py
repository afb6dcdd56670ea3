import io
import json
import re

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from hermes_resume.engine.export.formats import export_resume
from hermes_resume.engine.export.names import file_name
from hermes_resume.engine.export.printable import Printable
from hermes_resume.engine.export.text import markdown
from hermes_resume.engine.pipeline import preview
from hermes_resume.engine.render.paragraphs import Paragraph, paragraphs
from hermes_resume.engine.render.spans import prose
from hermes_resume.engine.render.themes import DRAFT_NOTICE
from hermes_resume.engine.values.report import RunOptions
from hermes_resume.engine.values.resume import Page
from pool.schema.policy import PagePolicy, Policy
from tests import builders
from tests.conftest import BACKEND_JOB, TODAY


def ran(status="ready", paper="letter", **profile):
    sample = builders.sample_inputs()
    changes = {"profile": sample.profile.model_copy(update=profile), "policy": Policy(page=PagePolicy(paper=paper))}
    inputs = sample.model_copy(update=changes)
    return preview(inputs, BACKEND_JOB, RunOptions(as_of=TODAY)).model_copy(update={"status": status}), inputs.profile


def word(report, profile):
    return docx.Document(io.BytesIO(export_resume(report, profile, "docx")))


def test_word_has_the_pdfs_text_in_real_styles_lists_and_links():
    report, profile = ran(paper="a4", links=("github.com/noor",))
    document = word(report, profile)

    assert [p.text for p in document.paragraphs] == [p.text for p in paragraphs(report.resume)]
    styled = {p.text: p.style.name for p in document.paragraphs}
    assert (styled["Noor Vance"], styled["Experience"]) == ("Title", "Heading 1")
    assert {styled[line.text] for line in report.lines} == {"List Bullet"}
    assert document.styles["List Bullet"].element.xpath("w:pPr/w:numPr")
    links = [link.url for p in document.paragraphs for link in p.hyperlinks]
    assert links == ["mailto:noor@example.com", "https://github.com/noor"]
    assert round(document.sections[0].page_width.mm) == 210
    assert (document.core_properties.title, document.core_properties.author) == ("Noor Vance – Resume", "Noor Vance")


def test_in_word_a_title_sits_closer_to_its_employer_than_to_its_bullets():
    document = word(*ran())
    title = next(p for p in document.paragraphs if p.style.name == "Heading 3")

    assert title.paragraph_format.space_before < document.styles["List Bullet"].paragraph_format.space_before


def test_word_survives_what_xml_forbids_and_a_very_long_name():
    document = word(*ran(name="Noor\x00\x0b<Vance>\uffff" + "e" * 300))

    assert document.paragraphs[0].text.startswith("Noor <Vance>e")


@pytest.mark.parametrize("extension", ["docx", "md", "txt", "json"])
@pytest.mark.parametrize("status", ["ready", "held"])
def test_only_a_held_run_is_marked_as_a_draft(extension, status):
    if extension == "docx":
        text = word(*ran(status)).paragraphs[0].text
    else:
        text = export_resume(*ran(status), extension).decode()

    assert (DRAFT_NOTICE in text) == (status == "held")


def test_plain_text_has_every_line_as_typed():
    report, profile = ran()
    lines = export_resume(report, profile, "txt").decode().splitlines()

    assert lines[0] == "Noor Vance"
    assert {"EXPERIENCE", *(f"- {line.text}" for line in report.lines)} <= set(lines)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*"\\`*_[]()<>#+-=!|~&.:1a é$", "&amp;", "<b>", "1. ", "---"]), max_size=12).map("".join),
    st.sampled_from(["bullet", "text", "entry"]),
    st.tuples(st.integers(0, 6), st.integers(0, 12)),
)
def test_in_markdown_text_stays_text(text, kind, bold):
    sheet = Printable("Resume", "", [Paragraph(kind, prose(text, [bold]))], Page(), 0, TODAY, "")
    tokens = MarkdownIt().enable("strikethrough").parse(markdown(sheet))
    inline = [child for token in tokens for child in token.children or ()]

    assert {child.type for child in inline} <= {"text", "strong_open", "strong_close"}
    assert "".join(child.content for child in inline) == " ".join(text.split())


def test_json_resume_has_the_schemas_shapes_and_no_empty_values():
    report, profile = ran(links=("example.com/né", "ask me"))
    text = export_resume(report, profile, "json").decode()
    resume = json.loads(text)

    assert resume["basics"] == {
        "name": "Noor Vance",
        "email": "noor@example.com",
        "location": {"city": "Tacoma", "region": "WA"},
        "profiles": [{"network": "example.com", "url": "https://example.com/n%C3%A9"}, {"username": "ask me"}],
    }
    assert "endDate" not in resume["work"][0]
    assert resume["work"][1] == {
        "name": "Quillon Books",
        "position": "Software Engineer",
        "startDate": "2018-01",
        "endDate": "2020-12",
        "highlights": ["Automated nightly invoice exports with Python and Docker"],
    }
    assert resume["education"] == [
        {"institution": "Alder Bay College", "studyType": "BS Computer Science", "startDate": "2014", "endDate": "2018"}
    ]
    assert not re.search(r'""|null|\[\]', text)


@pytest.mark.parametrize(
    ("person", "employer", "expected"),
    [
        ("Noor Vance", "Marrow Logistics", "Noor-Vance-Resume-Marrow-Logistics.pdf"),
        ("Zoë O’Hale", '../a\\b:"c"\r\n\u202e', "Zoë-OHale-Resume-a-b-c.pdf"),
        ("अनिल", "", "अनिल-Resume.pdf"),
        ("???", "Long " * 90, f"Resume{'-Long' * 12}.pdf"),
    ],
)
def test_a_name_can_be_filed_anywhere(person, employer, expected):
    assert file_name(person, "Resume", employer, "pdf", draft=False) == expected
