import html
import re

import pytest
from django.utils import timezone

from tests.conftest import TODAY

HTMX = {"HX-Request": "true"}


@pytest.fixture
def run(run_posting):
    return run_posting()


def offered(page, part):
    """The first form for it: where it posts, and what a browser would send."""
    form = next(form for form in re.findall(r"<form.*?</form>", page, re.DOTALL) if f'id="offered-{part}-1"' in form)
    text = html.unescape(re.search(r"<textarea[^>]*>(.*?)</textarea>", form, re.DOTALL)[1])
    return re.search(r'action="([^"]*)"', form)[1], {"text": text, "facts": re.findall(r'"facts" value="(.*?)"', form)}


@pytest.mark.parametrize("part", ["summary", "headline"])
def test_an_offer_prints_once_it_is_accepted(run, operator, finish_runs, monkeypatch, part):
    # An offer counts years up to the day of its run.
    monkeypatch.setattr(timezone, "localdate", lambda *_: TODAY)
    address, fields = offered(operator.get(f"/runs/{run.id}").text, part)
    assert fields["text"].startswith("Backend Engineer")
    assert not run.report.resume.summary

    operator.post(address, fields | {"scope": "job"}, headers=HTMX)
    finish_runs()

    run.posting.refresh_from_db()
    again = run.posting.latest_run
    resume = again.report.resume
    assert {"summary": resume.summary, "headline": resume.header.headline}[part] == fields["text"]
    assert again.status == "ready"
    assert "In use" in operator.get(f"/runs/{again.id}").text
    assert "offered-summary" not in operator.get(f"/runs/{run.id}").text


def test_a_weak_line_is_marked_and_has_its_question(run, reviewer):
    page = reviewer.get(f"/runs/{run.id}").text
    marked = dict(re.findall(r'data-id="([^"]*)" href="[^"]*" data-mark="([^"]*)"', page))
    assert marked["invoices"] == "could say more: no size or result"
    assert "queries" not in marked

    def selected(line):
        return reviewer.get(f"/runs/{run.id}/on/line?id={line}", headers=HTMX).text

    assert "How many, how often or how much?" in selected("invoices")
    assert "How many" not in selected("queries")
