import subprocess
import sys

import pypdfium2
import pytest

from hermes_resume.engine.render import fitting
from hermes_resume.engine.render.fitting import fit, predict_fit
from hermes_resume.engine.render.markup import page_source
from hermes_resume.engine.render.printing import print_pages
from tests.engine.pages import composer, fitted, line, many_lines, page_texts, share_left_empty

THEMES = ["classic", "modern", "compact"]


@pytest.fixture
def layouts(monkeypatch):
    seen = []
    monkeypatch.setattr(fitting, "page_source", lambda resume, **how: seen.append(resume) or page_source(resume, **how))
    return seen


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(("paper", "pages"), [("letter", 1), ("a4", 2)])
def test_one_layout_fills_the_budget_as_predicted(theme, paper, pages, layouts):
    lines, compose = many_lines(110), composer(theme=theme, paper=paper, pages=pages)
    result = fit(lines, 4, compose)

    assert result.pages == pages
    assert share_left_empty(result.pdf) < 0.1
    assert layouts == [predict_fit(lines, 4, compose)]
    assert set(lines[:15]) <= set(result.resume.lines)


@pytest.mark.parametrize("theme", THEMES)
def test_eight_jobs_take_two_a4_pages_with_no_stranded_heading(theme):
    result = fit(many_lines(56, jobs=8), 8, composer(theme=theme, paper="a4", pages=2))

    assert [tuple(map(round, page.get_size())) for page in pypdfium2.PdfDocument(result.pdf)] == [(595, 842)] * 2
    assert len(result.resume.entries_of("work_experience")) == 8
    last_line = page_texts(result.pdf)[0].splitlines()[-1]
    assert any(item.text.endswith(last_line.lstrip("• ")) for item in result.resume.lines)


def test_a_heading_at_the_foot_of_a_page_moves_over_with_its_first_bullet():
    starts = set()
    for count in range(34, 40):
        lines = [line(f"Task {n}") for n in range(count)] + [line(f"Duty {n}", 1) for n in range(5)]
        first, second = page_texts(print_pages(page_source(composer(pages=2)(lines))).pdf)
        assert ("Employer job1" in first) == ("Duty 0" in first)
        starts.add(second.splitlines()[0])
    assert "Employer job1 | Tacoma, WA" in starts


def test_a_thin_pool_is_set_roomier_and_stays_on_one_page():
    result = fit(many_lines(16), 4, composer(pages=2))

    assert (result.pages, len(result.resume.lines)) == (1, 16)
    assert result.resume.spacing > 0
    assert share_left_empty(result.pdf) < 0.2


def test_a_later_short_line_fills_the_gap_that_a_long_one_leaves():
    too_long, short = line("word " * 1500), line("Ran the standup")
    assert [item.text for item in predict_fit([line("First"), too_long, short], 1, composer()).lines] == [
        "First",
        "Ran the standup",
    ]


def test_an_entry_never_opens_with_a_later_line():
    lines = [line("First"), line("word " * 1500, 1), line("It won a prize", 1)]
    assert predict_fit(lines, 1, composer()).lines == (lines[0],)


def test_essential_lines_print_even_past_the_budget():
    result = fit(many_lines(25, jobs=20), 20, composer())
    assert (result.pages, len(result.resume.lines)) == (2, 20)


def test_the_real_layout_corrects_a_wrong_prediction(layouts):
    # Each unbreakable address starts a line of its own, which the estimate doesn't foresee.
    lines = [line(f"See {number} {'w' * 66} and {'m' * 62}") for number in range(30)]
    result = fit(lines, 1, composer())

    assert len(layouts) > 1
    assert result.pages == 1
    assert share_left_empty(result.pdf) < 0.25


def test_another_process_writes_the_same_bytes_and_predicts_without_weasyprint():
    script = """
import sys
from hermes_resume.engine.render.fitting import predict_fit
from tests.engine.pages import composer, fitted, many_lines
predict_fit(many_lines(40), 4, composer())
assert "weasyprint" not in sys.modules
sys.stdout.buffer.write(fitted("Ran the standup").pdf)
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert printed == fitted("Ran the standup").pdf
