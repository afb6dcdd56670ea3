"""One fictional career on each kind of page, as a PDF and as a Word document."""

from io import BytesIO

import docx
from docx.shared import Pt
from weasyprint import HTML

PAGES = ("plain", "left sidebar", "right sidebar", "dates column", "no headings")
# Company, title, dates and bullets.
JOBS = [
    ("Halloway Foods", "Director of Operations", "Mar 2021 – Feb 2024", ["Trained 12 new colleagues", "Ran the audit"]),
    ("Bank of Orrin", "Senior Accountant", "Mar 2018 – Feb 2021", ["Cut the month-end close from nine days to four"]),
    ("The Copper Kettle", "Line Cook", "Mar 2015 – Feb 2018", []),
]
_CONTACTS = "imre@example.com | (503) 555-0142"
_OTHER = {"Education": ["B.A. in History", "Alder College, 2009"], "Skills": ["Excel, Scheduling", "Budgeting"]}
_STYLE = """body { font: 10pt/1.3 sans-serif } h2 { font-size: 1.3em } p, ul { margin: 0 } section { margin-top: 0.7em }
    .row { display: flex; justify-content: space-between; gap: 2em } aside { flex: 0 0 26% } main { flex: 1 }"""


def as_pdf(page="plain"):
    work = "" if page == "no headings" else "<h2>Experience</h2>"
    for company, title, dates, bullets in JOBS:
        rest = f"<p>{company}</p><ul>{''.join(f'<li>{bullet}</li>' for bullet in bullets)}</ul>"
        if page == "dates column":
            work += f"<section class=row><aside>{dates}</aside><main><b>{title}</b>{rest}</main></section>"
        else:
            work += f"<section><div class=row><b>{title}</b><p>{dates}</p></div>{rest}</section>"
    other = "".join(f"<h2>{name}</h2><p>{'<br>'.join(lines)}</p>" for name, lines in _OTHER.items())
    body = f"<p>{_CONTACTS}</p>{work}{other}"
    if "sidebar" in page:
        columns = [f"<aside><p>{_CONTACTS.replace(' | ', '<br>')}</p>{other}</aside>", f"<main>{work}</main>"]
        body = f"<div class=row>{''.join(columns if 'left' in page else columns[::-1])}</div>"
    return HTML(string=f"<style>{_STYLE}</style><h1>Imre Calloway</h1>{body}").write_pdf()


def as_docx(page="plain"):
    main = side = document = docx.Document()
    document.add_heading("Imre Calloway", 0)
    if "sidebar" in page:
        main, side = document.add_table(1, 2).rows[0].cells[:: -1 if "left" in page else 1]
    (side if "sidebar" in page else document.sections[0].header).add_paragraph(_CONTACTS)
    if page != "no headings":
        _heading(main, "Experience")
    for company, title, dates, bullets in JOBS:
        holder, after_title = main, f"\t{dates}"
        if page == "dates column":
            margin, holder = document.add_table(1, 2).rows[0].cells
            margin.text, after_title = dates, ""
        paragraph = holder.add_paragraph()
        paragraph.add_run(title).bold = True
        paragraph.add_run(after_title)
        holder.add_paragraph(company)
        for bullet in bullets:
            holder.add_paragraph(bullet, "List Bullet")
    for name, lines in _OTHER.items():
        _heading(side, name)
        side.add_paragraph("\n".join(lines))
    document.save(saved := BytesIO())
    return saved.getvalue()


def _heading(holder, text):
    run = holder.add_paragraph().add_run(text)
    run.bold, run.font.size = True, Pt(13)
