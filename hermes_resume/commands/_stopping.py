import logging
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

# Under the ten seconds after which Docker kills.
_CLEAN_UP_SECONDS = 8


@contextmanager
def until_stopped() -> Iterator[None]:
    """On Ctrl-C or SIGTERM, end the block quietly and then, after its clean-up, the process."""
    # SIGINT too, since a shell starts background commands with it ignored.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, _begin_to_stop)
    with suppress(KeyboardInterrupt):
        yield
    _exit()


def _begin_to_stop(*_: object) -> NoReturn:
    # Work in flight loses its queue and processes from here on. That is no fault: the next worker resumes it.
    logging.disable()
    deadline = threading.Timer(_CLEAN_UP_SECONDS, _exit)
    deadline.daemon = True
    deadline.start()
    raise KeyboardInterrupt


def _exit() -> NoReturn:
    """A normal exit would wait for the queue's threads, which may be minutes into a model call."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(0)
