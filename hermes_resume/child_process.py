"""What every child process does first."""

import multiprocessing
import os
import signal
import threading


def follow_the_parent() -> None:
    """Ctrl-C reaches the whole process group, but is the parent's to act on. A child ends if its parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
