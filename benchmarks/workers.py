"""A batch of resumes with one worker and with two, each of which has one engine process.

python -m benchmarks.workers [--postgres] [--resumes 300]
"""

import sys
import time
from contextlib import ExitStack
from itertools import count, islice
from subprocess import Popen

import click
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from benchmarks.scratch import good_fit, numbered, postgres_option, scratch_site, started, wait_for_runs, wait_until

SPEED_UP = 1.6
# More than one worker takes at once, so that the second gets some too.
WARM_UP = 16


@click.command(help=__doc__)
@postgres_option
@click.option("--resumes", default=300, type=click.IntRange(min=1), show_default=True)
def main(postgres: bool, resumes: int) -> None:
    posting = good_fit()
    postings = (numbered(posting, number) for number in count())
    with scratch_site(postgres) as (candidate, _), ExitStack() as stack:
        from hermes_resume.runs.models import Run
        from hermes_resume.runs.submit import submit_posting

        log = settings.DATA_DIR / "benchmark.log"
        workers: list[Popen[str]] = []

        def batch_seconds(size: int) -> float:
            with transaction.atomic():
                for one in islice(postings, size):
                    submit_posting(candidate, one, today=timezone.localdate())
            start = time.perf_counter()
            wait_for_runs(workers, log)
            return time.perf_counter() - start

        seconds = []
        for number in (1, 2):
            workers.append(stack.enter_context(started("worker", "--processes", "1", log=log)))
            wait_until(lambda: log.read_text().count("Waiting for runs") == len(workers), workers, log)
            batch_seconds(WARM_UP)
            seconds.append(batch_seconds(resumes))
            click.echo(f"Workers: {number}{seconds[-1]:8.1f} s{resumes / seconds[-1]:8.1f} resumes a second")
        if others := Run.objects.exclude(status=Run.Status.READY).count():
            raise click.ClickException(f"{others} runs didn't end as a resume.\n{log.read_text()[-3000:]}")
    ratio = seconds[0] / seconds[1]
    click.echo(f"Two are {ratio:.2f} times as fast (at least {SPEED_UP}: {'met' if ratio >= SPEED_UP else 'missed'})")
    sys.exit(0 if ratio >= SPEED_UP else 1)


if __name__ == "__main__":
    main()
