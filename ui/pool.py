"""The few processes that fit every visitor's models, first come, first served.

Threads would hold Python's lock against the pages, and could not be stopped.
"""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

import loky

from core.workbench.worker import settle_in

SIZE = min(max(loky.cpu_count(), 2), 4)
_IDLE_SECONDS = 900  # then a process ends, and frees its memory
_GRACE_SECONDS = 2  # a stopped fit may end by itself, which is cheaper than a new process

_queue = ThreadPoolExecutor(SIZE, thread_name_prefix="fits")
_own = threading.local()  # each thread of the queue has one process


class Stopped(BaseException):
    """Ends a job. It is no `Exception`, so that it does not pass for one model's failure."""


def submit(stop: threading.Event, function: Callable[..., Any], *args: object) -> Future[Any]:
    return _queue.submit(_run, stop, function, args)


def _run(stop: threading.Event, function: Callable[..., Any], args: tuple[object, ...]) -> Any:
    if stop.is_set():
        raise Stopped
    if not hasattr(_own, "process"):
        _own.process = loky.ProcessPoolExecutor(
            1, timeout=_IDLE_SECONDS, initializer=settle_in, initargs=(os.getpid(),)
        )
    try:
        future = _own.process.submit(function, *args)
        while not wait([future], 0.2).done:
            ending = stop.is_set() or not threading.main_thread().is_alive()
            if ending and not wait([future], _GRACE_SECONDS).done:
                raise Stopped
        return future.result()
    except (Stopped, loky.BrokenProcessPool):
        _own.process.shutdown(wait=False, kill_workers=True)
        del _own.process
        raise
