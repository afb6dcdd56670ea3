from io import BytesIO

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from hermes_resume.convert import convert_resume
from hermes_resume.convert.pdf import read_pdf
from hermes_resume.convert.word import read_word


def put(x, y, text, size=10, font="R"):
    escaped = text.replace("(", r"\(").replace(")", r"\)")
    return f"BT /{font} {size} Tf {x} {792 - y} Td ({escaped}) Tj ET\n"


def pdf(*pages):
    names = {"R": "Helvetica", "B": "Helvetica-Bold", "A": "FontAwesome"}
    encoding = f"/Encoding/WinAnsiEncoding/ToUnicode {3 + 2 * len(pages)} 0 R"
    fonts = "".join(f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}{encoding}>>" for key, name in names.items())
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for page in map("".join, pages):
        box = f"/MediaBox[0 0 612 792]/Resources<</Font<<{fonts}>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R{box}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(page)}>>stream\n{page}\nendstream")
    soft_hyphen = "1 beginbfchar <AD> <00AD> endbfchar"
    objects.append(f"<</Length {len(soft_hyphen)}>>stream\n{soft_hyphen}\nendstream")
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode("cp1252")


def column(x, y, *rows):
    """Each row is its distance below the last, its size and its text."""
    drawn = []
    for step, size, text in rows:
        y += step
        drawn.append(put(x, y, text, size))
    return drawn


def texts(*drawn):
    return [line.text for line in read_pdf(pdf(drawn))[0]]


def jobs(inputs):
    return [(entry.company, role.title) for entry in inputs.entries if entry.is_job for role in entry.roles]


def saved(document):
    document.save(buffer := BytesIO())
    return buffer.getvalue()


NAME = put(50, 50, "Ilse Marrow", 22, "B")


@pytest.mark.parametrize("hyphen", ["\xad", "-\xad"])
def test_a_hyphen_that_shows_is_one_hyphen(hyphen):
    assert texts(put(50, 50, f"Ran a walk{hyphen}in clinic")) == ["Ran a walk-in clinic"]


def test_an_icon_gives_its_address_and_not_its_name():
    def icon(x, text):
        return f"/Span<</ActualText({text})>>BDC {put(x, 70, '*', 8, 'A')} EMC\n"

    drawn = [NAME, icon(50, "mailto:ilse@example.org"), icon(150, "tel:+1 503 555 0142"), icon(250, "map-marker")]
    converted = convert_resume(pdf([*drawn, put(262, 70, "Salem, OR")]), "cv.pdf")
    profile = converted.inputs.profile
    assert (profile.email, profile.phone, profile.location) == ("ilse@example.org", "+1 503 555 0142", "Salem, OR")
    assert "marker" not in converted.text


def test_tight_word_gaps_are_spaces_and_wide_letter_gaps_are_not():
    tight = "BT /R 10 Tf 50 700 Td [(Managed)-135(seven)-135(wards)] TJ ET\n"
    wide = f"BT /R 10 Tf 50 650 Td [{'-300'.join(f'({letter})' for letter in 'MARROW')}] TJ ET\n"
    assert texts(tight, wide) == ["Managed seven wards", "MARROW"]


@pytest.mark.parametrize("phone", ["(+353) 1 555 0142", "+44 (0)20 7946 0018", "(503) 555-0142", "+(31) 20 555 0142"])
def test_a_phone_number_keeps_its_brackets(phone):
    assert convert_resume(f"# Ilse Marrow\nilse@example.org | {phone}".encode(), "cv.md").inputs.profile.phone == phone


def test_a_page_with_no_text_is_named_even_in_a_resume_with_filler():
    first = [NAME, put(50, 80, "Skills", 14), put(50, 100, "Triage, [Your skill]")]
    doubts = convert_resume(pdf(first, [put(280, 770, "Page 2 of 2")]), "cv.pdf").inputs.doubts
    assert [(doubt.about, doubt.field) for doubt in doubts if "page 2" in doubt.question] == [("", "")]


def test_margin_headings_come_before_their_text_and_cells_are_read_whole():
    summary = "Nurse with nine years on the cardiac wards of two teaching hospitals."
    assert texts(
        *(put(20, 100, "Summary"), put(130, 100, summary), put(20, 140, "Projects")),
        *column(130, 140, (0, 10, "Handover Sheet"), (14, 10, "Author")),
        *column(360, 140, (0, 10, "Ward Garden"), (14, 10, "Founder")),
    ) == ["Summary", summary, "Projects", "Handover Sheet", "Author", "Ward Garden", "Founder"]


def test_a_linkedin_profile():
    side = column(
        *(22, 55, (0, 13, "Contact"), (20, 11, "www.linkedin.com/in/ilse-"), (14, 11, "marrow (LinkedIn)")),
        *((35, 13, "Top Skills"), (20, 10.5, "Discharge"), (13, 10.5, "Planning"), (18, 10.5, "Triage")),
    )
    main = column(
        *(224, 65, (0, 26, "Ilse Marrow"), (22, 12, "Nurse"), (16, 12, "Salem, Oregon, United States")),
        *((38, 15.75, "Experience"), (30, 12, "Odile"), (16, 10.5, "4 years"), (22, 11.5, "Charge Nurse")),
        *((14, 10.5, "May 2021 - April 2023 (2 years)"), (14, 10.5, "Orrin Vale"), (18, 10.5, "- Ran a ward of 30.")),
        *((22, 11.5, "Staff Nurse"), (14, 10.5, "May 2019 - April 2021 (2 years)"), (18, 10.5, "- Trained 4 aides.")),
    )
    inputs = convert_resume(pdf(side + main), "Profile.pdf").inputs
    assert jobs(inputs) == [("Odile", "Charge Nurse"), ("Odile", "Staff Nurse")]
    assert list(inputs.profile.skills.provable.values()) == [("Discharge Planning", "Triage")]
    assert inputs.profile.links == ("www.linkedin.com/in/ilse-marrow",)


def test_a_europass_form():
    fields = [
        ("PERSONAL INFORMATION", [(0, 13, "Ilse Marrow")]),
        ("WORK EXPERIENCE", []),
        ("03/2018–06/2021", [(0, 11, "Nurse"), (13, 9, "Odile Clinic"), (13, 9, "3, Kade, 9000 Ghent (Belgium)")]),
        ("01/2017–06/2017", [(0, 11, "Internship"), (13, 9, "Tern Hospital, Burns Unit")]),
        ("PERSONAL SKILLS", []),
        ("Mother tongue(s)", [(0, 9, "Dutch")]),
        ("French", [(0, 9, "B2 B2 B1 B1 B2")]),
        ("Driving licence", [(0, 9, "AM")]),
        ("Job-related skills", [(0, 9, "Triage, Telemetry")]),
    ]
    drawn = []
    for at, (label, value) in enumerate(fields, 1):
        drawn += [put(50, 60 * at, label, 9), *column(185, 60 * at, *value)]
    inputs = convert_resume(pdf(drawn), "cv.pdf").inputs
    assert (inputs.profile.name, inputs.profile.languages) == ("Ilse Marrow", ("Dutch", "French (B1–B2)"))
    assert [licence.name for licence in inputs.profile.certifications] == ["Driving licence AM"]
    assert jobs(inputs) == [("Odile Clinic", "Nurse"), ("Tern Hospital, Burns Unit", "Internship")]
    assert list(inputs.profile.skills.provable.values()) == [("Triage", "Telemetry")]


def test_the_names_of_a_tables_columns_are_no_job():
    document = docx.Document()
    document.add_heading("Experience")
    table = document.add_table(0, 3)
    for row in ("When", "Where", "Post"), ("2018 - 2021", "Odile Hospital", "Nurse"):
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    read = [line.text for line in read_word(saved(document)) if not line.furniture]
    assert read == ["Experience", "2018 - 2021\tOdile Hospital\tNurse"]


def test_a_sidebar_in_a_text_box_does_not_interrupt_the_body():
    document = docx.Document()
    inside = "".join(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in ("Skills", "Triage"))
    box = parse_xml(f"<w:pict {nsdecls('w')}><w:txbxContent>{inside}</w:txbxContent></w:pict>")
    document.add_paragraph().add_run("Experience").element.append(box)
    document.add_paragraph("Nurse")
    assert [line.text for line in read_word(saved(document))] == ["Experience", "Nurse", "Skills", "Triage"]


def test_a_cell_called_like_a_heading_makes_no_side_column():
    left = column(50, 100, (0, 14, "Skills"), (20, 10, "Wards"), (14, 10, "Cardiac"), (14, 10, "Renal"))
    right = column(300, 120, (0, 10, "Tools"), (14, 10, "Epic"), (14, 10, "Pyxis"))
    lines, _ = read_pdf(pdf(left + right))
    assert [line.text for line in lines] == ["Skills", "Wards", "Cardiac", "Renal", "Tools", "Epic", "Pyxis"]
    assert not any(line.opens_column for line in lines)


def test_bold_words_close_to_their_dates_stand_apart():
    (line,), _ = read_pdf(pdf([put(50, 50, "2018 - 2021"), put(114, 50, "Staff Nurse", font="B")]))
    assert (line.text, line.bold) == ("2018 - 2021\tStaff Nurse", "Staff Nurse")
