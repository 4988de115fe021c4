"""`read_table`, which has to work the dialect out, beside a `read_csv` that is told it."""

import io
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.tables import customers
from benchmarks.timing import Row, milliseconds
from core.data.tables import read_table

USUAL = "`read_csv`, told the dialect"


def rows() -> Iterator[Row | str]:
    table = customers(1_000_000)
    files = [
        ("100,000 × 11", table.head(100_000), {}),
        ("1,000,000 × 11", table, {}),
        ("1,000,000 × 11, semicolons and decimal commas", table, {"sep": ";", "decimal": ","}),
    ]
    for job, frame, dialect in files:
        data = frame.to_csv(index=False, **dialect).encode()
        ours, usual = partial(read_table, data, "a.csv"), partial(_read_csv, data, dialect)
        assert np.allclose(ours().frame["income"], usual()["income"], equal_nan=True)
        job = f"Read {job} ({len(data) / 1e6:.0f} MB)"
        yield Row(job, milliseconds(ours), milliseconds(usual), USUAL, 0.5)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        table.to_csv(path, index=False)
        peak = int(subprocess.check_output([sys.executable, "-m", __name__, path]))
        times = peak / path.stat().st_size
        yield (
            f"| Peak memory of reading 1,000,000 × 11 | {peak / 1e6:,.0f} MB | | | "
            f"{times:.1f} files | at most 6 |"
        )


def _read_csv(data: bytes, dialect: dict[str, str]) -> pd.DataFrame:
    return pd.read_csv(io.BytesIO(data), **dialect)


def _peak_bytes() -> int:
    status = Path("/proc/self/status")
    if status.exists():  # Linux lets `ru_maxrss` inherit the parent's peak
        return 1024 * int(status.read_text().partition("VmHWM:")[2].split()[0])
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


if __name__ == "__main__":
    before = _peak_bytes()
    read_table(Path(sys.argv[1]).read_bytes(), "a.csv")
    print(_peak_bytes() - before)
