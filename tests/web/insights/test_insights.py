import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from feedback.insights.figures import Chart, Figure, Step
from feedback.proposals.deciding import approve
from feedback.proposals.proposing import propose
from hermes_resume.web.insights import plotting
from pool.edits import SetPolicy
from pool.revisions import current_revision
from tests.sample_jobs import job_like

INSIGHTS = "/c/noor/insights"


def proposed(candidate, score, summary="Try it"):
    edit = SetPolicy(field="screening.pass_score", value=score)
    return propose(current_revision(candidate), [edit], author="oli", summary=summary)


def plot_of(values, shape):
    steps = (Step(label="A", records="/", figures=(Figure(name="N", unit="points", value=one),)) for one in values)
    return plotting.Plot(Chart(id="a", title="A", method="", needs="", shape=shape, steps=tuple(steps)))


def test_an_empty_page_says_not_measured_and_has_no_talk_of_a_script(reviewer):
    page = reviewer.get(INSIGHTS).text

    assert page.count("Not measured") == 6
    assert "Scripted" not in page


def test_a_figure_links_to_just_the_runs_behind_it(reviewer, run_posting):
    first = run_posting()
    runs = [first, *(job_like(first, f"Engineer {n}", 70) for n in range(12))]

    link = re.search(r'class="headline" href="([^"]+)"', reviewer.get(INSIGHTS).text)[1]
    page = reviewer.get(html.unescape(link)).text

    assert [str(run.pk) in page for run in runs] == [True] * 12 + [False]


def test_more_history_takes_no_more_queries(candidate, reviewer, run_posting):
    first, counts = run_posting(), []
    for round_number in range(2):
        candidate.sweeps.create(revision=current_revision(candidate), finished_at=timezone.now())
        for n in range(3):
            job_like(first, f"Engineer {round_number} {n}", 70)
            approve(proposed(candidate, 10 * round_number + n), author="oli", reason="Why not")
        with CaptureQueriesContext(connection) as queries:
            reviewer.get(INSIGHTS)
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_the_feed_is_paged_and_keeps_text_as_text(candidate, reviewer):
    for score in range(26):
        proposed(candidate, score, f"<b>Idea {score}</b>")

    first, second = (reviewer.get(f"{INSIGHTS}/experiments?page={n}").text for n in (1, 2))

    assert (first.count("&lt;b&gt;Idea"), second.count("&lt;b&gt;Idea")) == (25, 1)


@pytest.mark.parametrize("query", ["runs?first=soon", "experiments?cycle=7", f"experiments?cycle={'0' * 32}"])
def test_a_damaged_link_is_404(reviewer, query):
    assert reviewer.get(f"{INSIGHTS}/{query}").status_code == 404


def test_a_line_breaks_where_nothing_was_measured():
    assert [len(line.split()) for line in plot_of([1, 2, None, 0], "line").lines()] == [2, 1]


@pytest.mark.parametrize("values", [[0, 0], [-40, 3], [-0.01, 87], [0.0004, None], [-5]])
def test_bars_stay_inside_the_frame(values):
    marks = list(plot_of(values, "bars").marks())

    assert len(marks) == len([value for value in values if value is not None])
    assert all(plotting.TOP - 2 <= mark.y < mark.y + mark.height <= plotting.BOTTOM for mark in marks)
