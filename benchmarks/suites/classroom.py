"""A class on one server: 40 learners, the next class, one heavy user, and the largest class."""

import time
from collections.abc import Iterator, Sequence

from benchmarks.load.rounds import (
    PROMPT_SHARE,
    Outcome,
    Plan,
    Server,
    largest_class,
    percentile_95,
    server_of,
    teach,
)
from benchmarks.tables import customers
from benchmarks.timing import Row
from pages import PAGES

LESSONS = [entry.path for entry in PAGES if entry.main]
_MOST_SECONDS, _ROUND_SECONDS = 595, 23  # for the suite, and for a round of its searches
_MOST_MEGABYTES = 1500
_MOST_GROWTH = 0.1  # of the peak, from one class to the next


def rows() -> Iterator[Row | str]:
    end = time.monotonic() + _MOST_SECONDS
    with server_of("app.py", LESSONS) as server:
        _warm_up(server)
        yield _line("Server before the class", f"{server.megabytes():,.0f} MB")
        first = teach(server, Plan(40, changes=24))
        yield from _report("40 learners", first)
        time.sleep(3)  # until they are forgotten
        second = teach(server, Plan(40, changes=9, seed=1))
        growth = second.megabytes / first.megabytes - 1
        reused = growth <= _MOST_GROWTH and not second.errors
        peak = f"{second.megabytes:,.0f} MB ({growth:+.0%})"
        yield _line("The next 40: peak memory", peak, f"{_MOST_GROWTH:+.0%}", met=reused)
        file = customers(100_000).to_csv(index=False).encode()
        heavy = teach(server, Plan(40, changes=24, seed=2, file=file))
        yield from _report("40, one comparing models on 100,000 rows", heavy)
    usual, too_many_usual = _search(
        "benchmarks/conventional.py", [""], (time.monotonic() + end) / 2
    )
    ours, too_many = _search("app.py", LESSONS, end)
    ratio = f"{ours / usual:.1f}x" if usual else ""
    target = "2x" if ours and ours >= 2 * usual else "2x **missed**"
    yield f"| Largest class that held | {ours} | {usual} | conventional page | {ratio} | {target} |"
    yield f"| Smallest that did not | {too_many} | {too_many_usual} | conventional page | | |"


def _warm_up(server: Server) -> None:
    """The teacher has opened each page once."""
    teach(server, Plan(len(server.paths), changes=0, joining=0, patience=30))
    server.rest(10)


def _search(script: str, paths: Sequence[str], end: float) -> tuple[int, int | None]:
    with server_of(script, paths) as server:
        _warm_up(server)

        def holds(learners: int) -> bool:
            server.rest(1)
            plan = Plan(learners, changes=3, joining=5, patience=2, seed=learners)
            return teach(server, plan, give_up=True).holds

        return largest_class(holds, rounds=min(5, int((end - time.monotonic()) / _ROUND_SECONDS)))


def _report(name: str, outcome: Outcome) -> Iterator[str]:
    errors, share, peak = outcome.errors, outcome.prompt_share, outcome.megabytes
    count = f"{len(errors)}, first {errors[0]}" if errors else "0"
    yield _line(f"{name}: errors", count, "0", met=not errors)
    prompt = f"{share:.1%} of {len(outcome.waits)}"
    yield _line("… answered within 1 s", prompt, f"{PROMPT_SHARE:.0%}", met=share >= PROMPT_SHARE)
    yield _line("… a change, 95th percentile", f"{1000 * percentile_95(outcome.waits):,.0f} ms")
    yield _line("… joining, 95th percentile", f"{1000 * percentile_95(outcome.joins):,.0f} ms")
    runs = max(len(outcome.waits) + len(outcome.joins), 1)
    yield _line("… server CPU time a change", f"{1000 * outcome.cpu_seconds / runs:,.0f} ms")
    yield _line("… different views reached", str(len(outcome.views)))
    if outcome.comparisons:
        yield _line("… comparisons begun", str(outcome.comparisons))
    most = f"{_MOST_MEGABYTES:,} MB"
    yield _line("… peak memory", f"{peak:,.0f} MB", most, met=peak < _MOST_MEGABYTES)


def _line(job: str, ours: str, target: str = "", *, met: bool = True) -> str:
    return f"| {job} | {ours} | | | | {target}{'' if met else ' **missed**'} |"
