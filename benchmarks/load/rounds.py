"""One class at work: its learners' answers, and what the server used meanwhile."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any

import numpy as np
import psutil
from websockets.exceptions import WebSocketException

from benchmarks.load.changes import random_change
from benchmarks.load.tab import PageError, Tab, new_tab
from scripts.browser import serving, streamlit_command

PROMPT_SECONDS, PROMPT_SHARE = 1.0, 0.95
_CHANGES_A_LESSON = 4


@dataclass(frozen=True)
class Server:
    address: str
    process: psutil.Process
    paths: Sequence[str]

    def megabytes(self) -> float:
        """Resident memory, with that of the child processes. On Linux, libraries count once."""
        total = self.process.memory_info().rss
        for child in self.process.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                memory = child.memory_info()
                total += memory.rss - getattr(memory, "shared", 0)
        return total / 2**20

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def rest(self, most: float) -> None:
        """Wait until it has nothing to do, or for `most` seconds."""
        deadline = time.monotonic() + most
        while self.process.cpu_percent(0.5) > 10 and time.monotonic() < deadline:
            pass


@contextmanager
def server_of(script: str, paths: Sequence[str]) -> Iterator[Server]:
    """A new server. A visitor who has left is forgotten after a second, not after minutes."""
    with serving([*streamlit_command(script), "--server.disconnectedSessionTTL=1"]) as address:
        port = address.rpartition(":")[2]
        children = [c for c in psutil.Process().children() if c.status() != psutil.STATUS_ZOMBIE]
        yield Server(address, next(c for c in children if port in c.cmdline()), paths)


@dataclass(frozen=True)
class Plan:
    learners: int
    changes: int  # by each
    joining: float = 10  # seconds within which all join
    pause: float = 5  # seconds from one change to the next
    patience: float = 10  # seconds after the last change is due; then no answer is an error
    seed: int = 0
    file: bytes | None = None  # one of the learners compares models on it instead


@dataclass
class Outcome:
    waits: list[float] = field(default_factory=list)  # seconds, from when each change was due
    joins: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    views: set[str] = field(default_factory=set)  # the different addresses that were reached
    comparisons: int = 0  # begun
    megabytes: float = 0  # at the peak
    cpu_seconds: float = 0  # of the server alone

    @property
    def late(self) -> int:
        return sum(wait > PROMPT_SECONDS for wait in self.waits)

    @property
    def prompt_share(self) -> float:
        return 1 - self.late / len(self.waits) if self.waits else 0

    @property
    def holds(self) -> bool:
        return not self.errors and self.prompt_share >= PROMPT_SHARE


def percentile_95(seconds: Sequence[float]) -> float:
    return float(np.percentile(seconds, 95, method="inverted_cdf")) if seconds else math.inf


def teach(server: Server, plan: Plan, *, give_up: bool = False) -> Outcome:
    """Run one class. With `give_up`, it ends as soon as it can no longer hold."""
    return asyncio.run(_teach(server, plan, give_up))


async def _teach(server: Server, plan: Plan, give_up: bool) -> Outcome:
    outcome, start, cpu = Outcome(), time.monotonic(), server.cpu_seconds()
    end = start + plan.joining + plan.changes * plan.pause + plan.patience

    async def attend(work: Callable[[Tab], Awaitable[None]], arrival: float) -> None:
        await asyncio.sleep(arrival - time.monotonic())
        try:
            async with asyncio.timeout(end - time.monotonic()), new_tab(server.address) as tab:
                await work(tab)
        except (PageError, WebSocketException, OSError) as error:
            outcome.errors.append(repr(error))

    def learner(number: int) -> Awaitable[None]:
        random = Random(f"{plan.seed}-{number}")
        arrival = start + random.uniform(0, plan.joining)

        async def learn(tab: Tab) -> None:
            for turn in range(plan.changes + 1):
                due = arrival + turn * plan.pause
                await asyncio.sleep(due - time.monotonic())
                lesson = number + max(turn - 1, 0) // _CHANGES_A_LESSON
                path = server.paths[lesson % len(server.paths)]
                if turn == 0 or path != tab.path:
                    await tab.open(path)
                else:
                    await tab.change(random_change(tab, random))
                (outcome.waits if turn else outcome.joins).append(time.monotonic() - due)
                outcome.views.add(f"/{tab.path}?{tab.query}")

        return attend(learn, arrival)

    async def compare(tab: Tab) -> None:
        assert plan.file
        await tab.open("models")
        while True:
            await tab.upload(plan.file, "customers.csv")
            if "data=mine" not in tab.query or not tab.find("progress"):
                raise PageError("The comparison did not start")
            outcome.comparisons += 1
            while tab.find("progress"):
                await tab.poll()
            if not tab.find("bidi_component"):
                raise PageError("The comparison ended without a result")

    learners = asyncio.gather(*map(learner, range(plan.learners - bool(plan.file))))
    tasks: list[asyncio.Future[Any]] = [learners]
    if plan.file:
        tasks.append(asyncio.create_task(attend(compare, start)))
    most_late = (1 - PROMPT_SHARE) * plan.learners * plan.changes
    while not learners.done() and not (give_up and (outcome.errors or outcome.late > most_late)):
        outcome.megabytes = max(outcome.megabytes, server.megabytes())
        await asyncio.wait([learners], timeout=0.25)
    outcome.cpu_seconds = server.cpu_seconds() - cpu
    for task in tasks:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
    return outcome


def largest_class(holds: Callable[[int], bool], *, rounds: int) -> tuple[int, int | None]:
    """The most learners that held and the fewest that did not, halving their ratio each round."""
    low, high, held, failed = 2, 256, 0, None
    for _ in range(rounds):
        size = round(math.sqrt(low * high))
        if holds(size):
            low = held = size
        else:
            high = failed = size
    return held, failed
