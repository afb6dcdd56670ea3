"""Other ways to print the same resume, each timed if it is installed. They neither choose lines nor check the PDF."""

import importlib
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from hermes_resume.engine.render.fonts import font_files
from hermes_resume.engine.render.markup import font_faces, print_document, print_stylesheet, resume_html
from hermes_resume.engine.values.resume import Resume

REPEATS = 5


def timings(resume: Resume) -> dict[str, float | None]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        return {"RenderCV, warm": _rendercv(resume, folder), "Chromium, from cold": _chromium(resume, folder)}


def _rendercv(resume: Resume, folder: Path) -> float | None:
    try:
        builder = importlib.import_module("rendercv.schema.rendercv_model_builder")
        typst = importlib.import_module("rendercv.renderer.typst")
        pdf = importlib.import_module("rendercv.renderer.pdf_png")
    except ModuleNotFoundError:
        return None
    source = json.dumps(_as_rendercv(resume))

    def render() -> None:
        _, model = builder.build_rendercv_dictionary_and_model(source, input_file_path=folder / "resume.yaml")
        pdf.generate_pdf(model, typst.generate_typst(model))

    return _median_seconds(render)


def _as_rendercv(resume: Resume) -> dict[str, Any]:
    roles = [
        {"name": entry.name, "summary": role.title, "date": role.dates, "highlights": [x.text for x in role.lines]}
        for entry in resume.entries
        if entry.type != "education"
        for role in entry.roles
    ]
    sections = {
        "experience": roles,
        "skills": [{"label": group.name, "details": ", ".join(group.skills)} for group in resume.skills],
        "education": [
            *(f"{role.title}, {school.name}" for school in resume.entries_of("education") for role in school.roles),
            *(f"{held.name}, {held.issuer}" for held in resume.certifications),
        ],
    }
    filled = {name: entries for name, entries in sections.items() if entries}
    return {"cv": {"name": resume.header.name, "sections": filled}, "design": {"theme": "engineeringresumes"}}


def _chromium(resume: Resume, folder: Path) -> float | None:
    browser = shutil.which("chromium") or shutil.which("google-chrome")
    if browser is None:
        return None
    css = font_faces(lambda name: font_files()[name].as_uri())
    css += print_stylesheet(resume.page.theme, resume.page.paper, resume.spacing)
    page = folder / "resume.html"
    document = print_document(resume, resume_html(resume))
    page.write_text(document.replace("</head>", f"<style>{css}</style></head>"), encoding="utf-8-sig")
    command = [
        browser,
        *("--headless", "--disable-gpu", "--no-first-run", "--no-pdf-header-footer"),
        *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
        *(["--no-sandbox"] if os.geteuid() == 0 else []),
        f"--user-data-dir={folder / 'profile'}",
        f"--print-to-pdf={folder / 'chromium.pdf'}",
        page.as_uri(),
    ]
    return _median_seconds(lambda: subprocess.run(command, capture_output=True, check=True, timeout=60))


def _median_seconds(work: Callable[[], object]) -> float:
    """Of several runs after the first."""
    elapsed = []
    for _ in range(1 + REPEATS):
        start = time.perf_counter()
        work()
        elapsed.append(time.perf_counter() - start)
    return statistics.median(elapsed[1:])
