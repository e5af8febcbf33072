"""results/speed.md and its chart: listing by joins, and listing and counting by search, on one thread."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from timing import REFERENCE_TOURS, ROOT, best, instruction_sets, output_of, table, write_page


@dataclass(frozen=True)
class Job:
    label: str
    options: str
    tours: float
    ssham: tuple[int, int, str, float] | None = None  # rows, columns, its options, the tours that it is timed on
    scalar: bool = False  # whether the portable kernels, which take far longer, are timed too


JOIN = "enumerate --method join"
SSHAM_CLOSED = (8, 8, "m1 t500000", 5e5)
JOBS = [
    Job("join closed 8x8", f"{JOIN} --closed --limit 2e8", 2e8, SSHAM_CLOSED, scalar=True),
    Job("join open 8x8", f"{JOIN} --limit 1e8", 1e8),
    Job("join closed 8x8, raw", f"{JOIN} --closed --format raw --limit 1e8", 1e8),
    Job("join open 8x8, raw", f"{JOIN} --format raw --limit 1e8", 1e8),
    Job("join 7x9", f"{JOIN} --board 7x9 --limit 1e8", 1e8),
    Job("join 10x10", f"{JOIN} --board 10x10 --limit 1e8", 1e8),
    Job("join all of 6x6", f"{JOIN} --board 6x6", 6637920),
    Job("search closed 8x8", "enumerate --closed --limit 1e8", 1e8, SSHAM_CLOSED),
    Job("search 8x8 from a1", "enumerate --start a1 --limit 1e8", 1e8),
    Job("search all of 6x6", "enumerate --board 6x6", 6637920, scalar=True),
    Job("count closed 6x8", "count --board 6x8 --closed --method search", 55488142, (6, 8, "", 55488142)),
    Job("search 10x10", "enumerate --board 10x10 --limit 1e7", 1e7, scalar=True),
]
COLOURS = {"avx512": "#0b3c5d", "avx2": "#1f78b4", "scalar": "#a6cee3", "SSHAM": "#b0b0b0",
           "avx512 before": "#8c6d31", "avx2 before": "#e7ba52", "scalar before": "#f3deaa"}


def write_graph(path: Path, rows: int, columns: int) -> None:
    """The knight's graph as the Stanford GraphBase saves one, without a checksum."""
    squares = [(row, column) for row in range(rows) for column in range(columns)]
    edges = [(u, v) for u, (a, b) in enumerate(squares) for v, (c, d) in enumerate(squares[:u])
             if abs((a - c) * (b - d)) == 2]
    first = ["0"] * len(squares)
    arcs: list[str] = []
    for u, v in edges:
        for tail, tip in (v, u), (u, v):
            arcs.append(f"V{tip},{first[tail]},1")
            first[tail] = f"A{len(arcs) - 1}"
    vertices = [f'"{row}.{column}",{arc}' for (row, column), arc in zip(squares, first)]
    path.write_text("\n".join([
        f"* GraphBase graph (util_types {'Z' * 14},{len(squares)}V,{len(arcs)}A)",
        f'"knight",{len(squares)},{len(arcs)}', "* Vertices", *vertices, "* Arcs", *arcs, "* Checksum -1", ""]))


def chart(ratios: list[dict[str, float]]) -> str:
    left, width, bar = 170, 480, 15
    scale = width / max(ratio for row in ratios for ratio in row.values())
    shapes: list[str] = []
    y = 44
    for job, row in zip(JOBS, ratios):
        shapes.append(f'<text x="{left - 10}" y="{y + bar * len(row) / 2 + 4}" text-anchor="end">{job.label}</text>')
        for name, ratio in row.items():
            shapes.append(f'<rect x="{left}" y="{y}" width="{ratio * scale:.1f}" height="{bar - 2}" '
                          f'fill="{COLOURS[name]}"/><text x="{left + ratio * scale + 6:.1f}" y="{y + bar - 4}" '
                          f'font-size="11">{ratio:.1f} {name}</text>')
            y += bar
        y += bar
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="740" height="{y}" font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        '<text x="16" y="24" font-weight="bold">Tours a second on one thread, as a multiple of plain '
        "backtracking's</text>", *shapes, "</svg>", ""])


def measure(reference: float, scratch: Path, ssham: Path | None, before: Path | None = None) -> None:
    sets = instruction_sets()
    ssham_seconds: dict[tuple[int, int, str, float], float] = {}
    rates: list[dict[str, float]] = []
    for job in JOBS:
        row: dict[str, float] = {}
        for isa in sets if job.scalar else sets[:-1] or sets:
            if before and (isa != "scalar" or sets == [isa]):
                command = f"{shlex.quote(str(before))} {job.options} -j 1 --quiet"
                row[f"{isa} before"] = job.tours / best(command, isa, seconds=1.5).seconds
            row[isa] = job.tours / best(f"ktour {job.options} -j 1", isa, seconds=1.5).seconds
        if ssham and job.ssham:
            rows, columns, options, tours = job.ssham
            if job.ssham not in ssham_seconds:
                write_graph(scratch / "board.gb", rows, columns)
                ssham_seconds[job.ssham] = best(f"{ssham} {scratch}/board.gb v0 d0 {options}", seconds=1.5).seconds
            row["SSHAM"] = tours / ssham_seconds[job.ssham]
        rates.append(row)

    unit = REFERENCE_TOURS / reference
    names = list(rates[0])
    lines = [[f"`ktour {job.options} -j 1`",
              *(f"{row[name] / 1e6:.2f}M/s, **{row[name] / unit:.1f} B**" if name in row else "" for name in names)]
             for job, row in zip(JOBS, rates)]
    (ROOT / "results/speed.svg").write_text(chart([{name: rate / unit for name, rate in row.items()} for row in rates]))
    notes = "Each kernel is chosen with `KTOUR_ISA`; one that this CPU lacks has no column."
    if before:
        notes += f" *Before* is `{output_of(str(before), '--version').strip()}`, given with `--before PATH`."
    if ssham:
        notes += (" SSHAM is Donald Knuth's program for Hamiltonian cycles, given with `--ssham PATH`. It printed the "
                  "first 500,000 closed 8x8 tours, and counted those of 6x8.")
    write_page("speed", "Speed on one thread", reference,
               [table(["command", *names], lines), notes, "![The same ratios as bars](speed.svg)"])
