"""Long work that goes on while its visitor looks at other pages, and its progress bar."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import nullcontext
from typing import Any, Generic, TypeVar

import streamlit as st

from core.errors import InputError
from ui import pool, sessions, settings
from ui.language import tr

T = TypeVar("T")

_POLL_SECONDS = 0.3


class Job(Generic[T]):
    """Runs `work(job)` in a thread. The work hands its heavy parts to `job.run`.

    Jobs with a `lane` take turns in it, and use one process: so that one visitor's longest fits
    never hold the whole pool.
    """

    def __init__(self, work: "Callable[[Job[T]], T]", lane: "threading.Lock | None" = None) -> None:
        self.result: T | None = None
        self.error: InputError | None = None
        self.tasks_done = 0
        self.news = 0  # the work counts up when it has something to show before its end
        self.started = time.monotonic()
        self._lane, self._stop, self._done = lane, threading.Event(), threading.Event()
        threading.Thread(target=self._work, args=(work,), daemon=True).start()

    def _work(self, work: "Callable[[Job[T]], T]") -> None:
        try:
            with self._lane or nullcontext():
                self.result = work(self)
        except pool.Stopped:
            pass
        except InputError as error:
            self.error = error.with_traceback(None)
        except Exception as error:
            logging.getLogger(__name__).exception("A job failed.")
            cause = f"{type(error).__name__}: {str(error).strip()[:200]}"
            self.error = InputError("The work could not be finished: {cause}", cause=cause)
        finally:
            self._done.set()

    def run(self, function: Callable[..., Any], tasks: Iterable[tuple[Any, ...]]) -> Iterator[Any]:
        """Few tasks wait in the pool at a time, so that other visitors' come in between.

        While a class is connected, a job has just one.
        """
        waiting: deque[Future[Any]] = deque()
        for task in tasks:
            waiting.append(pool.submit(self._stop, function, *task))
            while len(waiting) > (0 if self._lane or sessions.is_crowded() else pool.SIZE):
                yield self._finished(waiting.popleft())
        yield from map(self._finished, waiting)

    def _finished(self, future: Future[Any]) -> Any:
        result = future.result()
        self.tasks_done += 1
        return result

    def stop(self) -> None:
        if not self._done.is_set():
            self._stop.set()

    def wait(self, seconds: float | None = None) -> None:
        self._done.wait(seconds)

    @property
    def stopped(self) -> bool:
        return self._stop.is_set()

    @property
    def running(self) -> bool:
        return not (self._done.is_set() or self.stopped)


def show_progress(job: Job[Any], text: str, *, tasks: int, news: int = 0) -> None:
    """A bar and a stop button. The page runs again once the job ends, or has more than `news`."""
    stop, seconds = tr("Stop"), tr("{text} {seconds} s", text="{0}", seconds="{1}")

    @st.fragment(run_every=_POLL_SECONDS)
    def tick() -> None:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            share = min((job.tasks_done + 0.3) / tasks, 1.0)
            st.progress(share, seconds.format(text, int(time.monotonic() - job.started)))
            st.button(stop, key=f"stop-{id(job)}", on_click=job.stop)
        if drawn and (not job.running or job.news != news):
            settings.change({})  # a poll may carry a URL from before the last change
            st.rerun()

    drawn = False
    tick()
    drawn = True
