import zipfile
from datetime import date
from io import BytesIO

import docx
import pypdfium2
import pytest
from click.testing import CliRunner
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given, settings
from hypothesis import strategies as st
from weasyprint import HTML

from hermes_resume.cli import main
from hermes_resume.convert import MAX_BYTES, convert_resume
from hermes_resume.engine.pipeline import tailor
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.report import RunOptions
from hermes_resume.language.words import words_of
from pool.errors import UserError
from pool.folder import read_candidate, write_candidate
from pool.periods import format_period, parse_period
from pool.schema.policy import Policy
from tests.builders import sample_inputs
from tests.convert.pages import JOBS, PAGES, as_docx, as_pdf

RESUME = """\
# Imre Calloway, RN

imre@example.com | (503) 555-0142 | Salem, OR | [Portfolio](https://example.com/imre)

## Summary

Nurse with nine years on cardiac wards.

## Experience

**Staff Nurse**, Odile Hospital — January 2019 to present

- Wound care and discharge planning

## Projects

- Handover Sheet: designed a form that three wards now use

## Education

B.S.N., University of Orrin at Dunmore, 2015

## Skills

Clinical: Telemetry, Triage (adult, child)

Languages: English, Spanish

## Certifications

- BLS — Heart Association, 2024

## Hobbies

Beekeeping
"""


def assert_every_word_is_kept(converted):
    assert set(words_of(converted.text)) <= set(words_of(converted.inputs.model_dump_json())) | {
        word
        for entry in converted.inputs.entries
        for role in entry.roles
        for word in words_of(format_period(role.period))
    }


def roles_of(inputs):
    return [
        (entry.company, role.title, role.period, [fact.text for fact in role.facts])
        for entry in inputs.entries
        for role in entry.roles
        if entry.is_job
    ]


def test_every_part_of_a_resume_finds_its_place():
    converted = convert_resume(RESUME.encode(), "resume.md")
    profile = converted.inputs.profile
    assert (profile.name, profile.credentials, profile.location) == ("Imre Calloway", ("RN",), "Salem, OR")
    assert (profile.email, profile.phone) == ("imre@example.com", "(503) 555-0142")
    assert profile.links == ("https://example.com/imre",)
    assert profile.summary == "Nurse with nine years on cardiac wards."
    (degree,) = converted.inputs.degrees
    assert (degree.school, degree.degree) == ("University of Orrin at Dunmore", "B.S.N.")
    assert profile.skills.provable == {"Clinical": ("Telemetry", "Triage (adult, child)")}
    assert profile.languages == ("English", "Spanish")
    assert [(item.name, item.issuer) for item in profile.certifications] == [("BLS (2024)", "Heart Association")]
    job, *others = converted.inputs.entries
    assert job.company == "Odile Hospital"
    assert "Handover Sheet" in [entry.name for entry in others]
    assert "Beekeeping" in [placed.fact.text for placed in converted.inputs.placed_facts()]
    assert_every_word_is_kept(converted)


@pytest.mark.parametrize(("make", "name"), [(as_pdf, "resume.pdf"), (as_docx, "resume.docx")])
@pytest.mark.parametrize("page", PAGES)
def test_jobs_are_read_from_each_kind_of_page(make, name, page):
    converted = convert_resume(make(page), name)
    expected = [(company, title, parse_period(dates), bullets) for company, title, dates, bullets in JOBS]
    assert roles_of(converted.inputs) == expected
    assert (converted.inputs.profile.name, converted.inputs.profile.email) == ("Imre Calloway", "imre@example.com")
    assert_every_word_is_kept(converted)


@pytest.mark.parametrize("theme", ["classic", "modern", "compact"])
def test_a_tailored_resume_reads_back(theme):
    inputs = sample_inputs().model_copy(update={"policy": Policy(page={"theme": theme})})
    outcome = tailor(inputs, Posting(job_description="Python"), RunOptions(as_of=date(2026, 1, 1), force=True))
    assert roles_of(convert_resume(outcome.pdf, "resume.pdf").inputs) == [
        (entry.name, role.title, parse_period(role.dates), [line.text for line in role.lines])
        for entry in outcome.report.resume.entries_of("work_experience")
        for role in entry.roles
    ]


def test_bold_type_divides_a_degree_from_its_school():
    text = "Imre\n\n## Education\n\n01/09/2012 – 01/07/2015\n\n**BACHELOR OF ARTS** Alder University"
    (degree,) = convert_resume(text.encode(), "resume.md").inputs.degrees
    assert (degree.degree, degree.school) == ("BACHELOR OF ARTS", "Alder University")


def test_a_text_box_is_read_and_deleted_text_is_not():
    document = docx.Document()
    box = "<w:txbxContent><w:p><w:r><w:t>imre@example.com</w:t></w:r></w:p></w:txbxContent>"
    runs = f"<w:r><w:t>Imre</w:t><w:pict>{box}</w:pict></w:r><w:del><w:r><w:t>Old</w:t></w:r></w:del>"
    document.element.body.insert(0, parse_xml(f"<w:p {nsdecls('w')}>{runs}</w:p>"))
    document.save(saved := BytesIO())
    assert convert_resume(saved.getvalue(), "resume.docx").text == "Imre\nimre@example.com"


PIECES = [
    *RESUME.splitlines(),
    "Cook",
    "2019 - 2021",
    "2021 - 2019",
    "|",
    "- ",
    "<!-- x -->",
    "Remote",
    "title: x",
    "é",
]


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["\n", " ", "\t", ", "])), max_size=40))
def test_any_text_makes_a_folder_that_loads_with_every_word(tmp_path_factory, pieces):
    converted = convert_resume(("Imre\n" + "".join(map("".join, pieces))).encode(), "resume.md")
    write_candidate(converted.inputs, folder := tmp_path_factory.mktemp("draft"))
    assert read_candidate(folder).inputs == converted.inputs
    assert_every_word_is_kept(converted)


def blank_pdf(pages):
    document = pypdfium2.PdfDocument.new()
    for _ in range(pages):
        document.new_page(600, 800)
    document.save(saved := BytesIO())
    return saved.getvalue()


def locked_pdf():
    lock = f"/Encrypt <</Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}>>> /Root".encode()
    return HTML(string="Imre").write_pdf(uncompressed_pdf=True).replace(b"/Root", lock)


def docx_with_no_relations():
    docx.Document().save(whole := BytesIO())
    with zipfile.ZipFile(whole) as parts, zipfile.ZipFile(saved := BytesIO(), "w") as archive:
        for name in parts.namelist():
            archive.writestr(name, "<a/>" if name.endswith(".rels") else parts.read(name))
    return saved.getvalue()


def swollen_docx():
    with zipfile.ZipFile(saved := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * 31_000_000)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.pdf", lambda: blank_pdf(1), "scan"),
        ("a.pdf", lambda: blank_pdf(21), "21 pages"),
        ("a.pdf", locked_pdf, "locked"),
        ("a.pdf", lambda: b"%PDF-1.7 cut short", "damaged"),
        ("a.docx", lambda: b"\xd0\xcf\x11\xe0", "locked"),
        ("a.docx", lambda: b"PK", "damaged"),
        ("a.docx", docx_with_no_relations, "damaged"),
        ("a.docx", swollen_docx, "unpacks"),
        ("a.md", lambda: b"a" * (MAX_BYTES + 1), "larger"),
        ("a.md", lambda: b"a " * 60_000, "characters"),
        ("a.md", lambda: "Zoë".encode("utf-16-le"), "UTF-8"),
        ("a.md", lambda: b" ", "no text"),
        ("a.pages", lambda: b"a", "Save it as PDF"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(name, make, cause):
    with pytest.raises(UserError, match=cause):
        convert_resume(make(), name)


def test_the_command_writes_a_folder_and_never_overwrites_one(tmp_path):
    (tmp_path / "resume.md").write_text(RESUME, encoding="utf-8")
    arguments = ["convert", str(tmp_path / "resume.md"), "--out", str(tmp_path / "imre")]
    first = CliRunner().invoke(main, arguments)
    assert (first.exit_code, "Add target_roles" in first.stderr) == (0, True)
    assert read_candidate(tmp_path / "imre").inputs.profile.name == "Imre Calloway"
    again = CliRunner().invoke(main, arguments)
    assert (again.exit_code, "isn't an empty folder" in again.stderr) == (2, True)
