"""Queries and time for every page and API list, with 1,000 runs and with 10,000.

python -m benchmarks.scale [--postgres]
"""

import logging
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import click
from django.db import connection
from django.urls import URLPattern, URLResolver, get_resolver, reverse

from benchmarks.scratch import percentile, postgres_option, scratch_site
from hermes_resume.commands.serve import settle_in

if TYPE_CHECKING:
    from django.test import Client

SIZES = (1_000, 10_000)
MOST_GROWTH = 1.5
P95_MS = 100
SLOWEST_SHOWN = 12
# Asked for as well as the plain address.
VARIANTS = {
    "home": ["view=skipped"],
    "jobs": ["order=fit&status=ready", "stage=applied", "search=engineer", "search=nowhere", "page=20"],
    "api:list_runs": ["status=skipped", "status=failed"],
    "api:list_job_descriptions": ["status=failed", "search=nowhere"],
}
# This answers with every row, by design.
UNBOUNDED = {"api:export_scenarios"}
# So do these, unless they are given a limit.
REQUIRED_QUERY = {"api:list_unused": "limit=25", "api:list_pending_feedback": "limit=25"}


class Cost(NamedTuple):
    queries: int
    median: float
    p95: float


@click.command(help=__doc__)
@postgres_option
@click.option("--samples", default=20, type=click.IntRange(min=1), show_default=True, help="Requests for each figure.")
@click.option("--cpu", is_flag=True, help="Count this process's CPU time, for a busy machine. It omits PostgreSQL's.")
@click.option("--all", "show_all", is_flag=True, help="List every address, not only the slowest and the misses.")
def main(postgres: bool, samples: int, cpu: bool, show_all: bool) -> None:
    clock = time.process_time if cpu else time.perf_counter
    with scratch_site(postgres) as (candidate, user):
        from django.test import Client

        from benchmarks.scale_data import grow, make_history
        from hermes_resume.accounts.keys import create_key

        # Routes that take no GET are found by asking, and each refusal would be logged.
        logging.disable(logging.WARNING)
        originals, values = make_history(candidate, user)
        client = Client(headers={"Host": "localhost", "Authorization": f"Bearer {create_key(candidate, 'operate')}"})
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        settle_in()
        pages = pages_of(client, values)
        costs = []
        for size in SIZES:
            grow(originals, size)
            costs.append(measure(client, pages, samples, clock))
    sys.exit(0 if report(costs[0], costs[1], show_all) else 1)


def pages_of(client: "Client", values: dict[str, object]) -> dict[str, str]:
    """Each address that answers a GET with something other than a download, under its first name."""
    pages: dict[str, str] = {}
    for name, path in addresses(values):
        reply = client.get(path)
        if reply.status_code >= 500:
            raise click.ClickException(f"{path} answered {reply.status_code}.")
        if reply.status_code == 200 and "Content-Disposition" not in reply and path not in pages.values():
            pages[name] = path
    return pages


def addresses(values: dict[str, object]) -> Iterator[tuple[str, str]]:
    for name, parameters in _routes(get_resolver().url_patterns):
        if parameters <= values.keys() and name not in UNBOUNDED:
            path = reverse(name, kwargs={parameter: values[parameter] for parameter in parameters})
            for query in (REQUIRED_QUERY.get(name, ""), *VARIANTS.get(name, ())):
                yield f"{name}?{query}".rstrip("?"), f"{path}?{query}"


def _routes(patterns: Sequence[URLPattern | URLResolver]) -> Iterator[tuple[str, set[str]]]:
    for pattern in patterns:
        parameters = set(pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            prefix = f"{pattern.namespace}:" if pattern.namespace else ""
            yield from ((prefix + name, parameters | inner) for name, inner in _routes(pattern.url_patterns))
        elif pattern.name:
            yield pattern.name, parameters


def measure(client: "Client", pages: dict[str, str], samples: int, clock: Callable[[], float]) -> dict[str, Cost]:
    """The pages take turns, so that a busy moment is spread over all of them."""
    from django.test.utils import CaptureQueriesContext

    queries = {}
    for name, path in pages.items():
        with CaptureQueriesContext(connection) as captured:
            client.get(path)
        queries[name] = len(captured)
    times: dict[str, list[float]] = {name: [] for name in pages}
    for _ in range(samples):
        for name, path in pages.items():
            start = clock()
            status = client.get(path).status_code
            times[name].append((clock() - start) * 1000)
            if status != 200:
                raise click.ClickException(f"{path} answered {status}.")
    return {name: Cost(queries[name], statistics.median(ms), percentile(ms, 0.95)) for name, ms in times.items()}


def report(small: dict[str, Cost], large: dict[str, Cost], show_all: bool) -> bool:
    growth = {name: large[name].median / small[name].median for name in small}
    met = {
        "the same queries": {name for name in small if small[name].queries == large[name].queries},
        f"at most {MOST_GROWTH} times as long": {name for name in small if growth[name] <= MOST_GROWTH},
        f"a p95 under {P95_MS} ms": {name for name in small if max(small[name].p95, large[name].p95) < P95_MS},
    }
    heading = f"With {SIZES[0]:,} and {SIZES[1]:,} runs"
    click.echo(f"{heading:<46}{'Queries':>8}{'Median, ms':>14}{'p95, ms':>14}  Growth")
    for rank, name in enumerate(sorted(large, key=lambda name: -large[name].median)):
        missed = any(name not in names for names in met.values())
        if show_all or missed or rank < SLOWEST_SHOWN:
            a, b = small[name], large[name]
            figures = f"{a.queries:4}{b.queries:4}{a.median:7.1f}{b.median:7.1f}{a.p95:7.1f}{b.p95:7.1f}"
            click.echo(f"{name:<46}{figures}{growth[name]:8.2f}{'  missed' if missed else ''}")
    for target, names in met.items():
        click.echo(f"{len(names)} of {len(small)} addresses have {target}")
    click.echo(f"The median address takes {statistics.median(cost.median for cost in large.values()):.1f} ms")
    return all(len(names) == len(small) for names in met.values())


if __name__ == "__main__":
    main()
