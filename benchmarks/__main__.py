"""python -m benchmarks [SUITE …]: print one table. A suite is a module in `suites`."""

import importlib
import pkgutil
import sys

from benchmarks import suites

known = [module.name for module in pkgutil.iter_modules(suites.__path__)]
if unknown := set(sys.argv[1:]) - set(known):
    raise SystemExit(f"No such suite: {', '.join(unknown)}. Choose from: {', '.join(known)}.")
print("| Job | Ours | Usual | The usual way | Ratio | Target |\n|---|--:|--:|---|--:|--:|")
for name in sys.argv[1:] or known:
    for row in importlib.import_module(f"benchmarks.suites.{name}").rows():
        print(row, flush=True)
