import pypdfium2
import pytest

from hermes_resume.engine.gate.legibility import read_back
from hermes_resume.engine.pipeline import tailor
from hermes_resume.engine.render.fitting import draft_pdf, fit
from hermes_resume.engine.values.report import RunOptions
from pool.schema.policy import GatePolicy, Policy
from tests.builders import sample_inputs
from tests.conftest import BACKEND_JOB, TODAY
from tests.engine.pages import composer, many_lines, page_texts

MARK = "DRAFT – HELD FOR REVIEW – DO NOT SEND"


@pytest.mark.parametrize(("min_lines", "held"), [(1, False), (50, True)])
def test_only_a_held_pdf_is_marked_on_its_page_and_in_its_title(min_lines, held):
    inputs = sample_inputs().model_copy(update={"policy": Policy(gate=GatePolicy(min_lines=min_lines))})
    pdf = tailor(inputs, BACKEND_JOB, RunOptions(as_of=TODAY)).pdf
    assert (MARK in page_texts(pdf)[0]) == held
    assert pypdfium2.PdfDocument(pdf).get_metadata_value("Title").startswith("DRAFT") == held


def test_a_resume_that_is_sure_to_be_held_is_printed_once_and_the_same(monkeypatch):
    lines, compose = many_lines(70), composer(theme="compact")
    marked_afterwards = draft_pdf(fit(lines, 70, compose))
    fitted = fit(lines, 70, compose, will_be_held=lambda resume: True)
    monkeypatch.delattr("hermes_resume.engine.render.fitting.print_pages")
    assert draft_pdf(fitted) == marked_afterwards
    assert read_back(fitted).passed


def test_every_page_is_marked_and_holds_what_it_held_before():
    fitted = fit(many_lines(70), 70, composer(theme="compact"))
    plain, marked = page_texts(fitted.pdf), page_texts(draft_pdf(fitted))
    assert len(plain) > 1
    assert all(MARK in page for page in marked)
    assert [page.replace(MARK, "").split() for page in marked] == [page.split() for page in plain]
