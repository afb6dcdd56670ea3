"""Fictional resumes in many layouts, with their truth: python -m benchmarks.resume_layouts FOLDER [SEED]"""

import json
import random
import sys
import tomllib
from html import escape
from io import BytesIO
from pathlib import Path
from typing import Any

import docx
from docx.shared import Pt
from weasyprint import HTML

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
HEADINGS: list[list[str]] = _DATA["job_headings"]
PAGES = ("plain", "left sidebar", "right sidebar", "dates column", "no headings")
_CONTACTS = ["imre@example.com", "(503) 555-0142", "Salem, OR"]
_OTHER = {"Education": ["B.A. in History", "Alder College, 2009"], "Skills": ["Excel, Scheduling", "Budgeting"]}

Job = dict[str, Any]


def invent_jobs(chance: random.Random) -> list[Job]:
    form = chance.choice(_DATA["dates"])
    names = zip(chance.sample(_DATA["companies"], 4), chance.sample(_DATA["titles"], 4), strict=True)
    return [
        {
            "company": company,
            "title": title,
            "place": chance.choice(_DATA["places"]),
            "dates": form.format(2021 - 3 * at, 2024 - 3 * at),
            "bullets": chance.sample(_DATA["bullets"], chance.choice([0, 2, 3, 3, 4])),
        }
        for at, (company, title) in enumerate(names)
    ]


def as_pdf(jobs: list[Job], heading: list[str], page: str, chance: random.Random) -> bytes:
    """In a heading's line a tab pushes the rest to the right, and an opening * makes the first part bold."""
    entries = "".join(_html_job(job, heading, page) for job in jobs)
    work = entries if page == "no headings" else f"<h2>{chance.choice(_DATA['sections'])}</h2>{entries}"
    other = "".join(f"<h2>{name}</h2><p>{'<br>'.join(lines)}</p>" for name, lines in _OTHER.items())
    if "sidebar" in page:
        columns = [f"<aside><p>{'<br>'.join(_CONTACTS)}</p>{other}</aside>", f"<main>{work}</main>"]
        body = f"<div class=row>{''.join(columns if 'left' in page else columns[::-1])}</div>"
    else:
        body = f"<p>{' | '.join(_CONTACTS)}</p>{work}{other}"
    face = chance.choice(["serif", "sans-serif"])
    marker = chance.choice(["disc", "square", "'– '", "disc inside"])
    style = f"""
        @page {{ margin: {chance.choice([36, 54, 72])}pt }}
        body {{ font: {chance.choice([9.5, 10, 11])}pt/{chance.choice([1.15, 1.4])} {face} }}
        h2 {{ font-size: {chance.choice([1, 1.3])}em; text-transform: {chance.choice(["none", "uppercase"])} }}
        p, ul {{ margin: 0 }} ul {{ padding-left: 1.5em; list-style: {marker} }}
        .row {{ display: flex; justify-content: space-between; gap: 2em }} .job {{ margin-top: 0.7em }}
        aside {{ flex: 0 0 26% }} main {{ flex: 1 }}"""
    return bytes(HTML(string=f"<style>{style}</style><h1>Imre Calloway</h1>{body}").write_pdf())


def _html_job(job: Job, heading: list[str], page: str) -> str:
    rows = ""
    for cells, is_bold in _rows(job, heading, page):
        first = f"<b>{escape(cells[0])}</b>" if is_bold else escape(cells[0])
        rows += f"<div class=row><p>{first}</p>{''.join(f'<p>{escape(cell)}</p>' for cell in cells[1:])}</div>"
    rows += f"<ul>{''.join(f'<li>{escape(bullet)}</li>' for bullet in job['bullets'])}</ul>"
    if page == "dates column":
        return f"<div class='job row'><aside>{job['dates']}</aside><main>{rows}</main></div>"
    return f"<div class=job>{rows}</div>"


def as_docx(jobs: list[Job], heading: list[str], page: str, chance: random.Random) -> bytes:
    document = docx.Document()
    document.add_heading("Imre Calloway", 0)
    main: Any = document
    side: Any = document
    if "sidebar" in page:
        main, side = document.add_table(1, 2).rows[0].cells[:: -1 if "left" in page else 1]
    (side if "sidebar" in page else document.sections[0].header).add_paragraph(" | ".join(_CONTACTS))
    if page != "no headings":
        _word_heading(main, chance.choice(_DATA["sections"]))
    style, marker = chance.choice([("List Bullet", ""), (None, "•\t")])
    for job in jobs:
        holder = main
        if page == "dates column":
            margin, holder = document.add_table(1, 2).rows[0].cells
            margin.text = job["dates"]
        for cells, is_bold in _rows(job, heading, page):
            paragraph = holder.add_paragraph()
            paragraph.add_run(cells[0]).bold = is_bold
            paragraph.add_run("".join(f"\t{cell}" for cell in cells[1:]))
        for bullet in job["bullets"]:
            holder.add_paragraph(marker + bullet, style)
    for name, lines in _OTHER.items():
        _word_heading(side, name)
        side.add_paragraph("\n".join(lines))
    document.save(saved := BytesIO())
    return saved.getvalue()


def _word_heading(holder: Any, text: str) -> None:
    run = holder.add_paragraph().add_run(text)
    run.bold, run.font.size = True, Pt(13)


def _rows(job: Job, heading: list[str], page: str) -> list[tuple[list[str], bool]]:
    values = job | {"dates": ""} if page == "dates column" else job
    texts = [(line.lstrip("*").format(**values).replace("()", "").strip(" \t|,·"), line[0] == "*") for line in heading]
    return [(text.split("\t"), is_bold) for text, is_bold in texts if text]


def main(folder: Path, seed: int) -> None:
    chance = random.Random(seed)
    folder.mkdir(parents=True, exist_ok=True)
    for number, heading in enumerate(HEADINGS):
        for page in PAGES:
            jobs, name = invent_jobs(chance), f"{number:02}-{page.replace(' ', '-')}"
            (folder / f"{name}.truth.json").write_text(json.dumps({"experience": jobs}), encoding="utf-8")
            (folder / f"{name}.pdf").write_bytes(as_pdf(jobs, heading, page, chance))
            (folder / f"{name}.docx").write_bytes(as_docx(jobs, heading, page, chance))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0)
