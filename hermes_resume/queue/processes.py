"""Warm child processes for the engine, so that a posting which hangs or crashes it takes nothing else down."""

import faulthandler
import gc
import logging
import multiprocessing
import queue
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import Any, Self, cast

from hermes_resume import logs
from hermes_resume.child_process import follow_the_parent
from hermes_resume.queue.work import Arguments, Result
from pool.errors import UserError

ATTEMPTS = 2
_START_SECONDS = 120

logger = logging.getLogger(__name__)
# A fork would copy locks that the server's other threads hold.
_spawn = multiprocessing.get_context("spawn")


class CallFailedError(Exception):
    """The message names the cause, for the reviewer."""


class PoolClosed(BaseException):
    """Not an `Exception`, so that nothing records it as a failure: the work resumes after a restart."""


class ProcessPool:
    def __init__(self, size: int, *, warm_up: Callable[[], object], time_limit: float) -> None:
        self._warm_up = warm_up
        self._time_limit = time_limit
        self._size = size
        self._closed = threading.Event()
        self._closed.set()
        self._replacing = threading.Lock()
        self._children: list[_Child] = []
        self._calls = 0
        self._fewer_calls = threading.Condition()
        # The child that worked last is asked first, since its caches are the warmest.
        self._idle: queue.LifoQueue[int] = queue.LifoQueue()
        for slot in range(size):
            self._idle.put(slot)

    def __enter__(self) -> Self:
        self._children = [_Child(self._warm_up) for _ in range(self._size)]
        self._closed.clear()
        return self

    def __exit__(self, *_: object) -> None:
        with self._replacing:
            self._closed.set()
            for child in self._children:
                child.kill()

    def call(self, function: Callable[[*Arguments], Result], /, *arguments: *Arguments) -> Result:
        """Wait for a free child. An exception there would only recur, so just a crash or a hang is tried again."""
        with self._free_slot() as slot:
            for _ in range(ATTEMPTS):
                child = self._live_child(slot)
                try:
                    return cast(Result, child.call(function, arguments, self._time_limit))
                except TimeoutError:
                    child.kill()
                    cause = f"It took longer than {self._time_limit:g} seconds"
                except (EOFError, OSError):
                    child.kill()
                    cause = f"Its process stopped with exit code {child.process.exitcode}"
            self._refuse_if_closed()
            raise CallFailedError(f"{cause}, on the last of {ATTEMPTS} tries.")

    def wait_for_room(self, seconds: float) -> None:
        """Until no more than one call waits for each child, so that there is just time to fetch more work."""
        with self._fewer_calls:
            self._fewer_calls.wait_for(lambda: self._calls <= 2 * self._size, seconds)

    def pause(self, seconds: float) -> None:
        """Sleep, but never hold up a stop."""
        self._closed.wait(seconds)
        self._refuse_if_closed()

    @contextmanager
    def _free_slot(self) -> Iterator[int]:
        with self._fewer_calls:
            self._calls += 1
        slot = self._idle.get()
        try:
            yield slot
        finally:
            self._idle.put(slot)
            with self._fewer_calls:
                self._calls -= 1
                self._fewer_calls.notify_all()

    def _live_child(self, slot: int) -> "_Child":
        with self._replacing:
            self._refuse_if_closed()
            if not self._children[slot].process.is_alive():
                self._children[slot] = _Child(self._warm_up)
            return self._children[slot]

    def _refuse_if_closed(self) -> None:
        if self._closed.is_set():
            raise PoolClosed


class _Child:
    def __init__(self, warm_up: Callable[[], object]) -> None:
        self._pipe, theirs = _spawn.Pipe()
        self._is_warm = False
        self.process = _spawn.Process(target=_answer_calls, args=(theirs, warm_up), daemon=True)
        self.process.start()
        theirs.close()

    def call(self, function: Callable[..., object], arguments: tuple[Any, ...], time_limit: float) -> object:
        if not self._is_warm:
            self._receive(_START_SECONDS)
            self._is_warm = True
        self._pipe.send((function, arguments, time_limit, logs.run_id.get()))
        result = self._receive(time_limit)
        if isinstance(result, CallFailedError):
            raise result
        return result

    def kill(self) -> None:
        self.process.kill()
        self.process.join()

    def _receive(self, seconds: float) -> object:
        if not self._pipe.poll(seconds):
            raise TimeoutError
        return self._pipe.recv()


def _answer_calls(pipe: Connection, warm_up: Callable[[], object]) -> None:
    follow_the_parent()
    # Django, which sets up logging elsewhere, doesn't run in this process.
    logging.basicConfig(handlers=[logs.handler()])
    pipe.send(_result_of(warm_up, ()))
    # What is loaded by now stays loaded, and a run would stall while the collector scanned it.
    gc.freeze()
    while True:
        try:
            function, arguments, time_limit, run_id = pipe.recv()
        except EOFError:
            return
        logs.run_id.set(run_id)
        # An orphan that is stuck in C code never lets the thread above run. This watchdog needs no interpreter lock.
        faulthandler.dump_traceback_later(2 * time_limit, exit=True)
        pipe.send(_result_of(function, arguments))
        faulthandler.cancel_dump_traceback_later()


def _result_of(function: Callable[..., object], arguments: tuple[Any, ...]) -> object:
    try:
        return function(*arguments)
    except UserError as error:
        return CallFailedError(str(error))
    except Exception as error:
        logger.exception("%s failed", function.__name__)
        return CallFailedError(f"{type(error).__name__}: {error}")
