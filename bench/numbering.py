"""results/numbers.md: tours by number, and their ranks."""

import os
import subprocess
import time
from pathlib import Path

from timing import BUILD, best, output_of, table, write_page

RANDOM_TOURS = """
import random, time, ktour
tours = ktour.Tours(closed=True, threads=2)
numbers = random.Random(1).sample(range(len(tours)), 300)
began = time.perf_counter()
batch = tours[numbers]
print(time.perf_counter() - began)
assert [tours.index(tour) for tour in batch[:30]] == numbers[:30]
"""


def timed_output(arguments: str) -> tuple[str, float]:
    began = time.perf_counter()
    return output_of("ktour", f"{arguments} --quiet"), time.perf_counter() - began


def last_tour_rows(problem: str, published: int, target: float, scratch: Path) -> list[tuple[str, float, float]]:
    fetch = f"enumerate {problem} --method join --skip {published - 1} -j 2"
    tour, to_fetch = timed_output(fetch)
    (scratch / "last.txt").write_text(tour)
    number, to_rank = timed_output(f"rank {problem} {scratch}/last.txt -j 2")
    assert int(number) == published - 1, number
    return [(f"`ktour {fetch}`", to_fetch, target), ("`ktour rank` of that tour", to_rank, target)]


def measure(reference: float, scratch: Path) -> None:
    rows = [*last_tour_rows("--board 8x8 --closed", 13_267_364_410_532, 2, scratch),
            *last_tour_rows("--board 8x8", 19_591_828_170_979_904, 12, scratch)]
    seconds = subprocess.run(["/usr/bin/python3", "-c", RANDOM_TOURS], check=True, stdout=subprocess.PIPE,
                             env={**os.environ, "PYTHONPATH": str(BUILD / "python")}).stdout
    rows.append(("300 random tours of `ktour.Tours(closed=True)`, after its `len`", float(seconds), 0.5))
    samples = [f"ktour sample --closed --limit 1e5 --skip {skip} -j 2" for skip in ("0", "1e12")]
    write_page("numbers", "Tours by number", reference, [
        table(["on two threads", "time", "in T", "target"],
              [[what, f"{took:.2f} s", f"{took / reference:.2f}", f"{target} T"] for what, took, target in rows]),
        "The closed tours have the counts of all their cuts at hand. The last open tour is counted back from the "
        "total; one from the middle would take hours.",
        table(["command", "time"], [[f"`{command}`", f"{best(command).seconds:.2f} s"] for command in samples])])
