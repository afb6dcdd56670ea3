"""Twenty clients submit distinct postings at once to a real server, while someone keeps opening the jobs page.

python -m benchmarks.load [--postgres] [--postings 2000]
"""

import statistics
import sys
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import click
import urllib3
from django.conf import settings
from django.db.models import Count
from django.urls import reverse

from benchmarks.scratch import good_fit, numbered, percentile, postgres_option, scratch_site, serving, wait_for_runs
from hermes_resume.engine.values.posting import Posting

CLIENTS = 20
POSTINGS_FOR_A_RESUME = 50
READING_SECONDS = 0.25
NO_ANSWER = 0
POOR_FIT = Posting(
    title="Pastry Chef",
    company_name="Example Bakery",
    job_description="Bake for our morning trade.\n\nRequirements\n- 3+ years of experience with laminated dough",
)


class Reply(NamedTuple):
    status: int
    ms: float


@click.command(help=__doc__)
@postgres_option
@click.option("--postings", "count", default=2000, type=click.IntRange(min=1), show_default=True)
@click.option("--finish/--no-finish", default=True, help="Whether to wait until every run has finished.")
def main(postgres: bool, count: int, finish: bool) -> None:
    resume = good_fit()
    postings = [numbered(POOR_FIT if n % POSTINGS_FOR_A_RESUME else resume, n) for n in range(count)]
    with scratch_site(postgres) as (candidate, user):
        from django.test import Client

        from hermes_resume.accounts.keys import create_key
        from hermes_resume.runs.models import Run

        browser = Client()
        browser.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        cookie = f"{settings.SESSION_COOKIE_NAME}={browser.session.session_key}"
        key = create_key(candidate, "ingest")
        log = settings.DATA_DIR / "benchmark.log"
        with serving(log) as (server, site):
            start = time.perf_counter()
            sent, pages = flood(site, postings, key, reverse("jobs", args=[candidate.slug]), cookie)
            sending = time.perf_counter() - start
            if finish:
                wait_for_runs([server], log)
            elapsed = time.perf_counter() - start
        with_one_run = candidate.postings.annotate(made=Count("runs")).filter(made=1).count()
        statuses = Counter(Run.objects.values_list("status", flat=True))
        logged = log.read_text()

    locked = logged.count("database is locked")
    click.echo(f"{'':<12}{'Median, ms':>12}{'p95, ms':>10}{'Worst, ms':>11}  Answers")
    show("Submitting", sent)
    show("Jobs page", pages)
    click.echo(f"{count / sending:.0f} postings a second from {CLIENTS} clients, for {sending:.1f} s")
    click.echo(f"{with_one_run} of {count} have exactly one run. After {elapsed:.1f} s: {dict(statuses)}")
    click.echo(f'"database is locked" was logged {locked} times')
    answered = all(reply.status == 201 for reply in sent) and all(reply.status == 200 for reply in pages)
    if not answered or locked or statuses["failed"] or not with_one_run == statuses.total() == count:
        sys.exit(f"Missed. The server's log ends:\n{logged[-3000:]}")


def flood(site: str, postings: list[Posting], key: str, page: str, cookie: str) -> tuple[list[Reply], list[Reply]]:
    """The replies to the postings, and to the page meanwhile."""
    with urllib3.PoolManager(maxsize=CLIENTS + 1, retries=False, timeout=60) as http:

        def ask(method: str, path: str, headers: dict[str, str], body: bytes | None = None) -> Reply:
            start = time.perf_counter()
            try:
                status = http.request(method, site + path, body=body, headers=headers).status
            except urllib3.exceptions.HTTPError:
                status = NO_ANSWER
            return Reply(status, (time.perf_counter() - start) * 1000)

        headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        submit = partial(ask, "POST", reverse("api:submit_job_description"), headers)
        look = partial(ask, "GET", page, {"Cookie": cookie})
        # The first request imports the views and compiles the templates.
        look()
        with ThreadPoolExecutor(CLIENTS) as clients:
            sent = [clients.submit(submit, posting.model_dump_json().encode()) for posting in postings]
            pages = [look()]
            while not sent[-1].done():
                time.sleep(READING_SECONDS)
                pages.append(look())
        return [future.result() for future in sent], pages


def show(name: str, replies: Sequence[Reply]) -> None:
    ms = [reply.ms for reply in replies]
    answers = Counter(reply.status or "none" for reply in replies)
    click.echo(f"{name:<12}{statistics.median(ms):12.0f}{percentile(ms, 0.95):10.0f}{max(ms):11.0f}  {dict(answers)}")


if __name__ == "__main__":
    main()
