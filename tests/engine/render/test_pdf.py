import io
import os
import subprocess
import sys

import pypdfium2
import pytest
from pdfminer.high_level import extract_pages, extract_text
from pdfminer.layout import LTChar, LTTextContainer
from pdfminer.pdfdocument import PDFDocument
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser

from hermes_resume.engine.render.fitting import fit
from hermes_resume.engine.render.markup import page_source
from hermes_resume.engine.render.printing import print_pages, printing_in_a_child, renderer_problem
from tests.engine.pages import CONTACTS, composer, fitted, line, many_lines, page_texts

AWKWARD = "Certified office workflow efficiency in C++ & R&D at <200 ms, “fine” for Zoë, Łukasz, Ωμέγα and Жанна → 35%"


def letters_of(pdf):
    boxes = (box for page in extract_pages(io.BytesIO(pdf)) for box in page if isinstance(box, LTTextContainer))
    return [letter for box in boxes for row in box for letter in row if isinstance(letter, LTChar)]


@pytest.mark.parametrize("theme", ["classic", "modern", "compact"])
def test_two_extractors_read_every_word_as_typed_and_in_order(theme):
    result = fit([line(AWKWARD), *many_lines(40)], 5, composer(theme=theme))
    words = ["Noor Vance Backend Engineer", " ".join(link.text for link in CONTACTS), "EXPERIENCE"]
    for job in result.resume.entries_of("work_experience"):
        (role,) = job.roles
        details = (
            (role.title, role.dates, role.location) if theme == "compact" else (role.location, role.title, role.dates)
        )
        words += [job.name, *details, *(f"• {item.text}" for item in role.lines)]
    expected = " ".join([*words, "SKILLS Languages: C++, Python"]).split()

    for text in (*page_texts(result.pdf), extract_text(io.BytesIO(result.pdf))):
        assert text.replace("|", " ").split() == expected
    assert min(letter.size for letter in letters_of(result.pdf)) > 9.99


def test_a_stray_control_character_does_not_stop_the_page():
    assert "Ran the standup" in page_texts(fitted("Ran the\x02 standup\uffff").pdf)[0]


def test_text_stays_inside_the_margins():
    pdf = fitted(f"Published at example.com/{'archive/' * 40}", AWKWARD * 3, name="Noor " * 30).pdf
    assert max(letter.x1 for letter in letters_of(pdf) if letter.get_text().strip()) <= 612 - 50 + 1


def test_the_pdf_has_a_title_an_author_tags_and_links():
    pdf = fitted("Ran the standup", name='Noor "N" <Vance>').pdf
    metadata = pypdfium2.PdfDocument(pdf).get_metadata_dict()
    document = PDFDocument(PDFParser(io.BytesIO(pdf)))
    (page,) = PDFPage.create_pages(document)

    assert (metadata["Title"], metadata["Author"]) == ('Noor "N" <Vance> – Resume', 'Noor "N" <Vance>')
    assert document.catalog["MarkInfo"]["Marked"]
    assert "StructTreeRoot" in document.catalog
    assert [link.resolve()["A"]["URI"].decode() for link in page.annots] == [link.url for link in CONTACTS]


def test_a_hebrew_bullet_that_starts_with_a_latin_word_runs_right_to_left():
    letters = letters_of(fitted("Python לפיתוח מערכת דוחות").pdf)
    row = next(letter.y0 for letter in letters if letter.get_text() == "•")
    position = {letter.get_text(): letter.x0 for letter in letters if abs(letter.y0 - row) < 5}

    assert position["•"] > 540
    assert position["•"] > position["n"] > position["P"] > position["ל"] > position["ד"]


def test_the_renderer_opens_no_file(tmp_path):
    picture = tmp_path / "private.svg"
    picture.write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99"><text y="9">Secret</text></svg>')
    source = page_source(composer()([]), markup=f'<p>Shown<img src="{picture.as_uri()}"/></p>')

    assert page_texts(print_pages(source).pdf) == ["Shown"]


@pytest.mark.parametrize(("theme", "family"), [("classic", "Serif"), ("modern", "Humanist"), ("compact", "Sans")])
def test_a_theme_prints_in_its_own_typeface(theme, family):
    fonts = {letter.fontname.partition("+")[2] for letter in letters_of(fitted("Ran the standup", theme=theme).pdf)}
    assert fonts == {f"Resume-{family}{variant}" for variant in ("", "-Bold", "-Italic")}


def test_a_process_that_is_killed_leaves_no_temporary_files(tmp_path):
    script = "import os; from tests.engine.pages import fitted; fitted('Ran the standup'); os._exit(0)"
    subprocess.run([sys.executable, "-c", script], env={**os.environ, "TMPDIR": str(tmp_path)}, check=True)

    assert list(tmp_path.iterdir()) == []


def test_without_pango_the_problem_names_the_fix(tmp_path):
    (tmp_path / "weasyprint.py").write_text("print('advice')\nraise OSError('cannot load library')")
    script = """
import sys
import hermes_resume.engine.gate
from hermes_resume.engine.render.printing import renderer_problem
for sys.platform in ("linux", "darwin", "win32"):
    print(renderer_problem())
"""
    environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
    printed = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True
    )
    linux, mac, windows = printed.stdout.splitlines()

    assert "apt install libpango" in linux
    assert "brew install pango" in mac
    assert "MSYS2" in windows
    assert renderer_problem() is None


def test_a_child_prints_the_same_bytes():
    here = fitted(AWKWARD).pdf
    with printing_in_a_child():
        assert fitted(AWKWARD).pdf == here
