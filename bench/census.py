"""results/statistics.md, on the speed of scoring, and results/census.md, on the whole closed chessboard."""

import json
import os
import subprocess
import sys
from pathlib import Path

from timing import BUILD, REFERENCE_TOURS, ROOT, best, instruction_sets, output_of, table, timed, write_page

ALL_TOURS = 13_267_364_410_532
SLICES = 401

# The least and the greatest value, each with its tours where they are given: Knuth, The Art of Computer Programming,
# pre-fascicle 8a (4 December 2025), section 7.2.2.4, answers 158 and 160. The crossings were counted by F. Stappers.
PUBLISHED: dict[str, list[tuple[str, int, int | None]]] = {
    "crossings": [("least", 69, 40), ("greatest", 126, None)],
    "turns": [("least", 45, 112), ("greatest", 64, 196_464_725_912)],
    "turns:90": [("least", 2, 1152), ("greatest", 39, 48)]}

SCORING = """
import time, numpy, ktour
tours = numpy.concatenate(list(ktour.enumerate(closed=True, method="join", limit=4_000_000)))
began = time.perf_counter()
ktour.statistic(tours, "{name}", closed=True, threads={threads})
print(len(tours) / (time.perf_counter() - began))
"""


def in_b(tours_a_second: float, reference: float) -> str:
    return f"{tours_a_second * reference / REFERENCE_TOURS:,.0f} B"


def speed(reference: float, scratch: Path) -> None:
    rows = []
    for name in "crossings", "turns:90":
        for isa in instruction_sets():
            job = f"count --closed --by {name} --slice 1/{SLICES} --out {scratch}/{name}-{isa} -j 1"
            seconds = timed(f"ktour {job}", isa).seconds
            tours = int(json.loads(output_of("ktour", f"{job} --json --quiet"))["slice_count"])
            rows.append([f"closed 8x8 by `{name}`, slice 1 of {SLICES} ({tours:,} tours), one thread, {isa}",
                         f"{seconds:.1f} s", in_b(tours / seconds, reference)])
    for job in "--board 6x8 --closed --by crossings", "--board 6x6 --by crossings", "--board 4x10 --by magic-rows":
        seconds = best(f"ktour count {job} -j 2").seconds
        rows.append([f"`count {job}`, two threads", f"{seconds:.2f} s", f"{seconds / reference:.2f} T"])
    for name in "crossings", "turns:90":
        for threads in 1, 2:
            script = SCORING.format(name=name, threads=threads)
            rate = float(subprocess.check_output(["/usr/bin/python3", "-c", script],
                                                 env={**os.environ, "PYTHONPATH": str(BUILD / "python")}))
            rows.append([f'`ktour.statistic(batch, "{name}", closed=True, threads={threads})`',
                         f"{rate / 1e6:.0f}M tours/s", in_b(rate, reference)])
    write_page("statistics", "The speed of statistics", reference, [table(["job", "takes", "against the ruler"], rows)])


def whole(runs: Path) -> None:
    """Runs that are in the folder already are carried on, or only read."""
    def draw(name: str, text: str) -> str:
        picture = subprocess.check_output([BUILD / "ktour", "draw", "-", "--quiet"], input=text, text=True)
        (ROOT / "results" / name).write_text(picture)
        return f"![]({name})"

    parts = ["# The census of the closed chessboard",
             f"Written by `scripts/bench census`. Each table is `ktour count --closed --by S`. Its tours add "
             f"up to {ALL_TOURS:,}, which the frontier method counts too. The extremes agree with Knuth's "
             f"(*The Art of Computer Programming*, pre-fascicle 8a, answers 158 and 160)."]
    for name, extremes in PUBLISHED.items():
        stem = "census-" + name.replace(":", "-")
        text = output_of("ktour", f"count --closed --by {name} --out {runs / stem} --json")
        record = json.loads(text)
        tours = {row["value"]: int(row["tours"]) for row in record["by"]}
        ends = {"least": min(tours), "greatest": max(tours)}
        if sum(tours.values()) != ALL_TOURS or not record["total_checked"] or any(
                ends[end] != value or count not in (None, tours[value]) for end, value, count in extremes):
            sys.exit(f"the census by {name} disagrees with the published figures: {tours}")
        (ROOT / "results" / f"{stem}.txt").write_text("".join(f"{value} {count}\n" for value, count in tours.items()))
        parts += [f"## By `{name}`", draw(f"{stem}.svg", text),
                  f"[The table]({stem}.txt). These two tours have {ends['least']} and {ends['greatest']}.",
                  draw(f"{stem}-tours.svg", "".join(" ".join(record[end]) + "\n" for end in ends))]
    (ROOT / "results/census.md").write_text("\n\n".join(parts) + "\n")
