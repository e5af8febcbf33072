"""results/python.md: batches in Python, beside the program."""

import os
import subprocess
import time
from pathlib import Path

from timing import BUILD, REFERENCE_TOURS, best, table, write_page

TOURS = 500_000_000


def seconds_in_python(call: str) -> float:
    """The better of two times, Python's start included."""
    times = []
    for _ in range(2):
        began = time.perf_counter()
        subprocess.run(["/usr/bin/python3", "-c", f"import ktour; assert sum(map(len, {call})) == {TOURS}"], check=True,
                       env={**os.environ, "PYTHONPATH": str(BUILD / "python")})
        times.append(time.perf_counter() - began)
    return min(times)


def measure(reference: float, _scratch: Path) -> None:
    rows = []
    for threads in 1, 2:
        call = f'ktour.enumerate(closed=True, method="join", limit={TOURS}, threads={threads})'
        program = best(f"ktour enumerate --closed --method join --format raw -n {TOURS} -j {threads}", seconds=5)
        seconds = seconds_in_python(call)
        rows.append([f"`{call}`", f"{TOURS / seconds / 1e6:.0f}M/s",
                     f"{TOURS / seconds * reference / REFERENCE_TOURS:.0f} B", f"{program.seconds / seconds:.0%}"])
    write_page("python", "Batches in Python", reference,
               [table(["call", "tours", "in B", "of the rate of `--format raw`"], rows),
                "The loop only takes each batch's length."])
