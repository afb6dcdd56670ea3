"""Many postings through one function: in processes when that pays, and past any posting that breaks."""

import multiprocessing
import os
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing.pool import ThreadPool
from typing import Any, NamedTuple, TypeVar

import click

from hermes_resume.child_process import follow_the_parent

Item = TypeVar("Item")
Awaited = TypeVar("Awaited")
Result = TypeVar("Result")

MAX_PROCESSES = 8

# Sent to each process once, not with each item: the engine caches what it learns about one `Inputs` object.
_work_of_this_process: Callable[[Any], Any]


class Crash(NamedTuple):
    error: str


def run_batch(
    work: Callable[[Item], Result], items: Sequence[Item], *, label: str, items_per_process: int
) -> Iterator[tuple[Item, Result | Crash]]:
    """Results come in the order given. One process is started per `items_per_process`, since fewer don't repay it."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    processes = min(cores, MAX_PROCESSES, len(items) // items_per_process)
    results = _in_processes(work, items, processes) if processes > 1 else (_attempt(work, item) for item in items)
    return _with_progress(items, results, label)


def run_overlapped(
    wait: Callable[[Item], Awaited],
    work: Callable[[Item, Awaited], Result],
    items: Sequence[Item],
    *,
    label: str,
    threads: int,
) -> Iterator[tuple[Item, Result | Crash]]:
    """In the order given. Several items `wait` at once, and the calling thread does the `work` of each that is done."""
    # Unlike an executor's threads, these don't keep the process alive after Ctrl-C.
    with ThreadPool(threads) as pool:
        waits = zip(items, pool.imap(partial(_attempt, wait), items), strict=True)
        results = (got if isinstance(got, Crash) else _attempt(partial(work, item), got) for item, got in waits)
        yield from _with_progress(items, results, label)


def _with_progress(items: Sequence[Item], results: Iterator[Result], label: str) -> Iterator[tuple[Item, Result]]:
    hidden = not sys.stderr.isatty()
    with click.progressbar(results, len(items), label=label, file=sys.stderr, show_pos=True, hidden=hidden) as progress:
        yield from zip(items, progress, strict=True)


def _attempt(work: Callable[[Item], Result], item: Item) -> Result | Crash:
    try:
        return work(item)
    except Exception as error:
        return Crash(f"{type(error).__name__}: {error}")


def _in_processes(work: Callable[[Item], Result], items: Sequence[Item], processes: int) -> Iterator[Result | Crash]:
    done = 0
    while done < len(items):
        try:
            for result in _in_one_pool(work, items[done:], processes):
                done += 1
                yield result
        except BrokenProcessPool:
            # Any item in flight may have killed the process, so the next is blamed only if it does so alone.
            try:
                yield from _in_one_pool(work, items[done : done + 1], 1)
            except BrokenProcessPool:
                yield Crash("The process working on this posting was killed.")
            done += 1


def _in_one_pool(work: Callable[[Item], Result], items: Sequence[Item], processes: int) -> Iterator[Result | Crash]:
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _start_process, (work,))
    # Only a few results wait at a time, so memory doesn't grow with the batch.
    running: deque[Future[Result | Crash]] = deque()
    try:
        for item in items:
            running.append(pool.submit(_attempt_in_process, item))
            if len(running) > 4 * processes:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _start_process(work: Callable[[Item], Result]) -> None:
    global _work_of_this_process
    _work_of_this_process = work
    follow_the_parent()


def _attempt_in_process(item: object) -> Any:
    return _attempt(_work_of_this_process, item)
