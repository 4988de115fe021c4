"""What a process that fits models does first."""

import os
import threading
import time
import warnings

from threadpoolctl import threadpool_limits

from . import final, importance  # noqa: F401 (loaded now, so that the first fit does not wait)


def settle_in(server: int) -> None:
    """Use one core, give way to the pages, and do not outlive the process `server`."""
    threadpool_limits(1)
    warnings.simplefilter("ignore")
    if hasattr(os, "nice"):
        os.nice(10)

    def watch() -> None:
        while os.getppid() == server:
            time.sleep(1)
        os._exit(0)

    if os.getppid() == server:  # on Windows a launcher can stand between the two
        threading.Thread(target=watch, daemon=True).start()
