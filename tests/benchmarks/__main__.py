import argparse
import asyncio
import gc
import inspect
import os
import platform

from tests.benchmarks.first_join import first_join
from tests.benchmarks.history import history
from tests.benchmarks.load import many_tables, neighbours, pairing
from tests.benchmarks.memory import memory
from tests.benchmarks.phone_only import phone_only
from tests.benchmarks.taps import long_game, tap

PARTS = {
    part.__name__: part
    for part in (tap, long_game, many_tables, neighbours, pairing, history, first_join, phone_only, memory)
}

parser = argparse.ArgumentParser("python -m tests.benchmarks", description="Prints a Markdown table of figures.")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; default: all")
chosen = parser.parse_args().parts or list(PARTS)
if unknown := set(chosen) - set(PARTS):
    parser.error(f"no such part: {', '.join(unknown)}")

print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
print("| What | Measured | Goal |\n|---|---|---|")
gc.disable()  # a collection in this process would be timed as the host's
for name in chosen:
    if inspect.iscoroutine(work := PARTS[name]()):
        asyncio.run(work)
    gc.collect()
