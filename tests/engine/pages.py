"""Fictional resumes of any length, and ways to look at their PDFs."""

import random

import pypdfium2

from hermes_resume.engine.render.fitting import fit
from hermes_resume.engine.values.resume import (
    Citation,
    EntryBlock,
    Header,
    Line,
    Link,
    Page,
    Resume,
    RoleBlock,
    SectionBlock,
    SkillGroup,
)

WORDS = "rebuilt the on-call CI/CD Kafka workflow for fifty regional depots and staff-facing Snowflake reports"
CONTACTS = (
    Link(text="noor@example.com", url="mailto:noor@example.com"),
    Link(text="+1 253 555 0168", url="tel:+12535550168"),
    Link(text="example.com/noor", url="https://example.com/noor"),
)


def line(text, job=0, **fields):
    place = {"entry": f"job{job}", "role": f"job{job}-role"}
    return Line(**{"text": text, "facts": [Citation(id=text, text=text)], **place, **fields})


def many_lines(count, jobs=4):
    """One for each job first, as selection orders them."""
    chance = random.Random(count)
    texts = (" ".join(chance.choices(WORDS.split(), k=chance.randint(8, 26))) for _ in range(count))
    return [line(f"Step {number} {text}", number % jobs, bold=[(0, 4)]) for number, text in enumerate(texts)]


def composer(name="Noor Vance", summary="", **page):
    def compose(lines):
        jobs = [_job(job, [item for item in lines if item.entry == job]) for job in sorted({i.entry for i in lines})]
        return Resume(
            page=Page(**page),
            header=Header(name=name, headline="Backend Engineer", contacts=CONTACTS),
            sections=[
                SectionBlock(name=name, heading=name.title(), entries=jobs if name == "experience" else ())
                for name in ("summary", "experience", "projects", "skills")
            ],
            summary=summary,
            skills=[SkillGroup(name="Languages", skills=("C++", "Python"))],
        )

    return compose


def _job(job, lines):
    dates = f"Mar {2000 + int(job.removeprefix('job'))} – Present"
    role = RoleBlock(id=f"{job}-role", title="Engineer", dates=dates, location="Tacoma, WA", lines=lines)
    return EntryBlock(id=job, name=f"Employer {job}", roles=[role])


def fitted(*texts, **options):
    return fit([line(text) for text in texts], len(texts), composer(**options))


def page_texts(pdf):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)]


def share_left_empty(pdf):
    """Of the last page's height, below its lowest text."""
    page = list(pypdfium2.PdfDocument(pdf))[-1]
    text = page.get_textpage()
    return min(text.get_rect(index)[1] for index in range(text.count_rects())) / page.get_height()
