"""From pressing Save on an edited line to the new run's page in Chromium, against a real server.

python -m benchmarks.editing [--postgres] [--edits 20]
"""

import statistics
import sys
import time
from collections import defaultdict
from functools import partial

import click
from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.scratch import good_fit, percentile, postgres_option, scratch_site, serving, wait_for_runs
from benchmarks.speed import bare_printer, cpu_seconds, meets
from scripts.chromium import find_chromium
from scripts.system_packages import CHROMIUM

WARM_UP = 3
BARE_PAGES_AN_EDIT = 3
# A person reads the preview before saving. The evaluation of the edit before ends meanwhile.
READING_MS = 1500
# The browser's own clock times it, so that Playwright's round trips don't count. A preview has the new words too, so
# the page must also be another run's. A message that is posted from a frame's callback arrives once that is painted.
STOPWATCH = """
const pdfAddress = () => document.querySelector(".heading a[href$='resume.pdf']").href;

addEventListener("click", ({ target, timeStamp }) => {
  if (!target.matches(".page-edit .primary")) return;
  const words = target.form.querySelector("textarea").value;
  sessionStorage.saving = JSON.stringify({ pdf: pdfAddress(), words, at: performance.timeOrigin + timeStamp });
}, true);

addEventListener("focusin", ({ target }) => {
  if (!sessionStorage.saving || !target.matches(".shown-resume .pick")) return;
  const { pdf, words, at } = JSON.parse(sessionStorage.saving);
  const bare = (text) => text.split(/[^a-z0-9]/i).join("");
  if (pdfAddress() === pdf || bare(target.textContent) !== bare(words)) return;
  delete sessionStorage.saving;
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => console.info("shown", at, performance.timeOrigin + performance.now());
  requestAnimationFrame(() => port2.postMessage(""));
});
"""


@click.command(help=__doc__)
@postgres_option
@click.option("--edits", default=20, type=click.IntRange(1, 250), show_default=True)
def main(postgres: bool, edits: int) -> None:
    samples = timed_edits(postgres, edits)
    bare_page = statistics.median(samples["bare page"])
    click.echo(f"{f'Over {edits} edits':<32}{'Median, ms':>12}{'p90, ms':>10}{'Bare pages':>12}")
    for name, seconds in samples.items():
        median = statistics.median(seconds)
        click.echo(f"{name:<32}{median * 1000:12.0f}{percentile(seconds, 0.9) * 1000:10.0f}{median / bare_page:12.1f}")
    sys.exit(0 if meets("click to new page / bare page", statistics.median(samples["in all"]) / bare_page, 10) else 1)


def timed_edits(postgres: bool, edits: int) -> dict[str, list[float]]:
    if not (chromium := find_chromium()):
        raise click.ClickException(CHROMIUM.advice())
    with scratch_site(postgres) as (candidate, user):
        from django.test import Client

        from hermes_resume.jobs.intake import submit_posting
        from hermes_resume.runs.models import Run

        client = Client()
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        session = str(client.session.session_key)
        submit_posting(candidate, good_fit(), today=timezone.localdate())
        log = settings.DATA_DIR / "benchmark.log"
        with serving(log) as (server, site):
            wait_for_runs([server], log)
            first = Run.objects.get()
            assert first.report
            report, bare_page = first.report, bare_printer()
            samples = defaultdict(list)
            moments = []
            with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
                page = browser.new_page(base_url=site)
                page.context.add_cookies([{"name": settings.SESSION_COOKIE_NAME, "value": session, "url": site}])
                page.add_init_script(STOPWATCH)
                page.goto(reverse("run", args=[first.id]))
                for number in range(WARM_UP + edits):
                    line = report.lines[number % 3]
                    moments.append(edit(page, line.id, f"{line.text.rstrip('.')} {ending(number)}."))
                    for _ in range(BARE_PAGES_AN_EDIT):
                        start = time.perf_counter()
                        samples["bare page"].append(cpu_seconds(partial(bare_page, report)))
                        samples["bare page, elapsed"].append(time.perf_counter() - start)
        runs = Run.objects.exclude(pk=first.pk).order_by("created_at")
        for run, (clicked, shown) in list(zip(runs, moments, strict=True))[WARM_UP:]:
            if run.status != Run.Status.READY or not run.finished_at:
                raise click.ClickException(f"A run ended as {run.status}. {run.reason}")
            samples["click to the run's row"].append(run.created_at.timestamp() - clicked)
            samples["queue and engine"].append((run.finished_at - run.created_at).total_seconds())
            samples["finished run to its page"].append(shown - run.finished_at.timestamp())
            samples["in all"].append(shown - clicked)
        return samples


def ending(number: int) -> str:
    """Words that claim nothing, and differ each time, so that no resume is in a cache."""
    return " ".join(("as", "then", "and", "so")[number // place % 4] for place in (64, 16, 4, 1))


def edit(page: Page, line_id: str, words: str) -> tuple[float, float]:
    """When Save was pressed, once the preview had come, and when the new page was painted with the line in focus."""
    page.locator(f".shown-resume .pick[data-kind=line][data-id='{line_id}']").click()
    page.get_by_label("Your words").fill(words)
    expect(page.locator("#paper")).to_contain_text(words, timeout=30_000)
    page.wait_for_timeout(READING_MS)
    with page.expect_console_message(lambda message: message.text.startswith("shown")) as said:
        page.get_by_role("button", name="Save", exact=True).click()
    _, clicked, shown = said.value.text.split()
    return float(clicked) / 1000, float(shown) / 1000


if __name__ == "__main__":
    main()
