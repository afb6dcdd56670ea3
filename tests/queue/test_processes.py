import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from hermes_resume.queue.processes import CallFailedError, PoolClosed, ProcessPool


@pytest.fixture
def pool():
    with ProcessPool(1, warm_up=os.getpid, time_limit=30) as pool:
        yield pool


def test_an_exception_is_named_and_the_child_stays_warm(pool):
    child = pool.call(os.getpid)

    with pytest.raises(CallFailedError, match=r"ValueError.*'seven'"):
        pool.call(int, "seven")

    assert pool.call(os.getpid) == child != os.getpid()


def test_a_crash_fails_alone(pool):
    with pytest.raises(CallFailedError, match="exit code 7, on the last of 2 tries"):
        pool.call(os._exit, 7)

    assert pool.call(int, "7") == 7


def test_a_hang_is_cut_short():
    with (
        ProcessPool(1, warm_up=os.getpid, time_limit=0.2) as pool,
        pytest.raises(CallFailedError, match=r"longer than 0\.2 seconds"),
    ):
        pool.call(time.sleep, 600)


def test_closing_interrupts_a_call_without_failing_it():
    with ThreadPoolExecutor(1) as threads, ProcessPool(1, warm_up=os.getpid, time_limit=30) as pool:
        pool.call(os.getpid)
        sleeping = threads.submit(pool.call, time.sleep, 600)

    assert isinstance(sleeping.exception(), PoolClosed)
