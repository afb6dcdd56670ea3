"""A batch of resumes with one worker and with two, each of which has one engine process. Then one of them is killed.

python -m benchmarks.workers [--postgres] [--resumes 300]
"""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import count, islice
from subprocess import Popen
from typing import TYPE_CHECKING

import click
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from benchmarks.scratch import good_fit, numbered, postgres_option, scratch_site, started, wait_for_runs, wait_until
from hermes_resume.engine.values.posting import Posting

if TYPE_CHECKING:
    from pool.models import Candidate

SPEED_UP = 1.6
TAKEOVER_SECONDS = 60
# With no model set, a worker has this many runs in hand at most.
IN_HAND = 8
# Enough that the second worker gets some too.
SMALL_BATCH = 5 * IN_HAND


@click.command(help=__doc__)
@postgres_option
@click.option("--resumes", default=300, type=click.IntRange(min=1), show_default=True)
def main(postgres: bool, resumes: int) -> None:
    posting = good_fit()
    postings = (numbered(posting, number) for number in count())
    with scratch_site(postgres) as (candidate, _), ExitStack() as stack:
        from hermes_resume.runs.models import Run

        log = settings.DATA_DIR / "benchmark.log"
        workers: list[Popen[str]] = []

        def seconds_to_finish() -> float:
            start = time.perf_counter()
            wait_for_runs(workers, log)
            return time.perf_counter() - start

        seconds = []
        for number in (1, 2):
            workers.append(stack.enter_context(started("worker", "--processes", "1", log=log)))
            wait_until(lambda: log.read_text().count("Waiting for runs") == len(workers), workers, log)
            submit(candidate, islice(postings, SMALL_BATCH))
            wait_for_runs(workers, log)
            submit(candidate, islice(postings, resumes))
            seconds.append(seconds_to_finish())
            click.echo(f"Workers: {number}{seconds[-1]:8.1f} s{resumes / seconds[-1]:8.1f} resumes a second")

        submit(candidate, islice(postings, SMALL_BATCH))
        wait_until(lambda: Run.objects.filter(status=Run.Status.RUNNING).count() > IN_HAND, workers, log)
        workers.pop().kill()
        takeover = seconds_to_finish()
        if others := Run.objects.exclude(status=Run.Status.READY).count():
            raise click.ClickException(f"{others} runs didn't end as a resume.\n{log.read_text()[-3000:]}")
    ratio = seconds[0] / seconds[1]
    click.echo(f"Two are {ratio:.2f} times as fast. The target is at least {SPEED_UP}.")
    click.echo(f"A killed worker's runs were finished after {takeover:.0f} s. The target is {TAKEOVER_SECONDS} s.")
    sys.exit(0 if ratio >= SPEED_UP and takeover <= TAKEOVER_SECONDS else 1)


def submit(candidate: "Candidate", postings: Iterator[Posting]) -> None:
    """In one transaction, so that no worker starts before the clock does."""
    from hermes_resume.jobs.intake import submit_posting

    with transaction.atomic():
        for posting in postings:
            submit_posting(candidate, posting, today=timezone.localdate())


if __name__ == "__main__":
    main()
