"""The pages of results/ on solving, counting and sampling."""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

from speed import write_graph
from timing import Timing, best, output_of, table, timed, write_page

HEADING = ["command", "time", "in T", "peak memory"]
FOUND_OR_REFUTED = (0, 1)


def cells(reference: float, run: Timing) -> list[str]:
    return [f"{run.seconds:.3f} s", f"{run.seconds / reference:.3f}", f"{run.peak_bytes / 1e6:.0f} MB"]


def rows_for(reference: float, commands: list[str], statuses: tuple[int, ...] = (0,)) -> list[list[str]]:
    return [[re.sub(r"/\S*/", "", f"`ktour {command}`"), *cells(reference, best(f"ktour {command}", statuses=statuses))]
            for command in commands]


def slowest(commands: list[str]) -> float:
    # The slowest few run again, so that one hiccup of the machine does not decide.
    by_time = sorted(commands, key=lambda command: timed(command, statuses=FOUND_OR_REFUTED).seconds)
    return max(best(command, statuses=FOUND_OR_REFUTED).seconds for command in by_time[-3:])


def holed_board(path: Path, seed: int) -> Path:
    chance = random.Random(seed)
    squares = [(row, column) for row in range(100) for column in range(100)]
    holes = {hole for colour in (0, 1) for hole in chance.sample([s for s in squares if sum(s) % 2 == colour], 5)}
    path.write_text("".join(".#"[square in holes] + "\n" * (square[1] == 99) for square in squares))
    return path


def half_impossible_prefixes(scratch: Path) -> Path:
    """A thousand openings of 20 to 40 squares. Half are of uniform tours; in the others the last three moves are
    random, and no tour is left."""
    chance, path = random.Random(1), scratch / "prefixes.txt"
    tours = output_of("ktour", "sample --closed --limit 4000 --format csv --quiet").split()
    openings = [list(map(int, tour.split(",")))[:chance.randint(20, 40)] for tour in tours]
    for opening in openings[500:]:
        del opening[-3:]
        for _ in range(3):
            row, column = divmod(opening[-1], 8)
            exits = [s for s in range(64) if abs((s // 8 - row) * (s % 8 - column)) == 2 and s not in opening]
            opening += chance.sample(exits, min(1, len(exits)))
    lines = [" ".join(f"{'abcdefgh'[s % 8]}{8 - s // 8}" for s in opening) + "\n" for opening in openings]
    path.write_text("".join(lines[500:]))
    answers = output_of("ktour", f"solve --prefixes {path} --quiet").splitlines()
    impossible = [line for line, answer in zip(lines[500:], answers) if answer == "-"]
    path.write_text("".join(chance.sample(lines[:500] + impossible[:500], 1000)))
    return path


def graph_file(path: Path, edges: list[tuple[int, int]]) -> Path:
    """Writes the edges with the vertices renamed, in a random order."""
    chance = random.Random(1)
    vertices = sorted({vertex for edge in edges for vertex in edge})
    names = dict(zip(vertices, chance.sample(vertices, len(vertices))))
    path.write_text("".join(f"v{names[a]} v{names[b]}\n" for a, b in chance.sample(edges, len(edges))))
    return path


def petersen(n: int) -> list[tuple[int, int]]:
    return [edge for i in range(n) for edge in ((i, (i + 1) % n), (i, n + i), (n + i, n + (i + 2) % n))]


def hard_cases(scratch: Path) -> list[str]:
    split = [(a, b) for a in range(9) for b in range(a + 1, 19)]
    commands = [f"solve --graph {graph_file(scratch / f'{name}.txt', edges)} --closed" for name, edges in (
        ("petersen-93", petersen(93)), ("petersen-101", petersen(101)), ("split-19", split))]
    commands += ["solve --board 7 --piece zebra --wrap cols", "solve --board 12 --piece zebra",
                 "solve --board 10 --piece wazir --wrap rows --closed --symmetry top-bottom",
                 "enumerate --board 12x8 --piece zebra --method join",
                 "enumerate --board 4x20 --wrap cols --closed --method join"]
    for name, piece, side in (("hidato", "king", 10), ("numbrix", "wazir", 9)):
        path = scratch / f"{name}.txt"
        path.write_text(output_of("ktour", f"puzzle --board {side} --piece {piece} --keep-ends --quiet"))
        commands += [f"{command} --map {path} --piece {piece}" for command in ("solve", "count", "enumerate")]
    commands += ["puzzle --board 9 --limit 3", f"count --graphs {cubic_graphs(scratch)} --closed"]
    return [f"{command} -j 1" for command in commands]


def cubic_graphs(scratch: Path) -> Path:
    """The connected cubic graphs on 16 vertices, once each count has agreed with nauty's."""
    path = scratch / "cubic-16.g6"
    subprocess.run(["nauty-geng", "-cq", "-d3", "-D3", "16", path], check=True)
    report = subprocess.run(["nauty-cubhamg", "-c", "-V", path], check=True, text=True, capture_output=True)
    expected = re.findall(r"has (\d+) cycles", report.stdout + report.stderr)
    if output_of("ktour", f"count --graphs {path} --closed --quiet").split() != expected:
        sys.exit("the counts of the cubic graphs differ from those of nauty-cubhamg")
    return path


def named_graphs(reference: float, scratch: Path, folder: Path) -> str:
    """Each graph in DIMACS or TSPLIB format as it is, and renamed. A run is given 4 T."""
    def in_t(path: Path) -> str:
        run = timed(f"ktour solve --graph {path} --closed -j 1 --time-limit {4 * reference:.1f}s", statuses=(0, 75))
        return f"{run.seconds / reference:.2f}" if run.seconds < 3.98 * reference else "over 4"

    rows = []
    for path in sorted(folder.iterdir(), key=lambda each: (len(each.name), each.name)):
        edges = [(int(a), int(b)) for a, b in re.findall(r"^e? *(\d+) +(\d+)\s*$", path.read_text(), re.MULTILINE)]
        rows.append([path.stem, f"{len({vertex for edge in edges for vertex in edge}):,}", in_t(path),
                     in_t(graph_file(scratch / "renamed.txt", edges))])
    return table(["`ktour solve --closed` on", "vertices", "in T", "renamed and shuffled"], rows)


def solve(reference: float, scratch: Path, graphs: Path | None) -> None:
    chance = random.Random(1)
    rectangles = []
    for _ in range(600):
        rows, columns = chance.choice([3, 4, 5, chance.randint(6, 100), chance.randint(6, 100)]), chance.randint(3, 100)
        start, end = (f"{chance.randint(1, rows)},{chance.randint(1, columns)}" for _ in range(2))
        rectangles.append(f"ktour solve --board {rows}x{columns} --start {start} "
                          + chance.choice(["", "--closed", f"--end {end}"]))
    holed = [f"ktour solve --map {holed_board(scratch / f'{seed}.txt', seed)}" for seed in range(1, 21)]
    orders = [f"ktour solve --move-order classic --start {1 + square // 8},{1 + square % 8}" for square in range(64)]
    write_page("solve", "Single tours", reference, [
        table(HEADING, rows_for(reference, [
            "solve --board 1000 --closed", "solve --board 1000 --start 333,777", "solve --board 2500 --closed",
            "solve --board 5000 --closed", "solve --board 4999 --start 1234,4322", "solve --board 3x1000000",
            f"solve --prefixes {half_impossible_prefixes(scratch)} -j 2", "puzzle --limit 20 -j 2"])),
        "The thousand prefixes have 20 to 40 squares, and half of them have no tour.",
        table(["`ktour solve` on", "the slowest"], [
            [words, f"{slowest(commands) * 1e3:.0f} ms"] for words, commands in (
                ("600 seeded rectangles up to 100x100: from a start, closed, or with both ends", rectangles),
                ("20 seeded 100x100 boards with five holes of each colour", holed),
                ("the 64 starts of 8x8 with `--move-order classic`", orders))]),
        "## Hard cases",
        "`petersen-N` is the generalised Petersen graph GP(N, 2). In `split-19`, nine vertices are joined to all "
        "others. The two maps are set by `ktour puzzle --keep-ends`, on 10x10 and 9x9. `cubic-16.g6` has the 4,060 "
        "connected cubic graphs on 16 vertices; each count agreed with `nauty-cubhamg`.",
        table(HEADING, rows_for(reference, hard_cases(scratch), FOUND_OR_REFUTED)),
        *(["These were given with `--hard-graphs`. Those named `graphN` are from the challenge set of the Flinders "
           "Hamiltonian Cycle Project.", named_graphs(reference, scratch, graphs)] if graphs else [])])


def count(reference: float, scratch: Path, dynaham: Path | None = None) -> None:
    rows = rows_for(reference, [
        "count --board 6x12 --closed -j 1", "count --board 6x6 -j 1", "count --board 7x8 --closed -j 2",
        "count --board 7x7 -j 2", "count --closed -j 2", "count --closed --classes -j 2",
        "count --closed --symmetry half-turn -j 2", "enumerate --closed --symmetry half-turn -j 2",
        "enumerate --board 10 --closed --symmetry quarter-turn --classes -j 2", "count -j 2",
        "count --memory 1G -j 2", "count --board 6x40 --closed -j 2", "count --board 6x1..40 --closed -j 2",
        "count --board 6x40 -j 2", "count --board 6x1..40 -j 2", "count --board 5x1..60 --closed -j 1"])
    if dynaham:
        write_graph(scratch / "strip.gb", 60, 5)
        # It writes over a million lines to stderr. Unbuffered, they take longer than its count.
        run = best(f"sh -c 'stdbuf -e 1M {dynaham} {scratch}/strip.gb 2>/dev/null'")
        rows.append(["Donald Knuth's DYNAHAM, given with `--dynaham PATH`, on closed 5x1..60", *cells(reference, run)])
    write_page("count", "Exact counts", reference, [table(HEADING, rows)])


def slices(reference: float, scratch: Path) -> None:
    job = "count --board 8x9 --closed --quiet -j 2"
    whole = json.loads(output_of("ktour", f"{job} --json"))
    runs = [timed(f"ktour {job} --memory 2G --slice {k}/12 --out {scratch}/run") for k in range(1, 13)]
    merged = json.loads(output_of("ktour", f"merge {scratch}/run --json --quiet"))
    assert merged["count"] == whole["count"]
    seconds = [run.seconds for run in runs]
    write_page("slices", "A count in slices", reference, [
        f"`ktour count --board 8x9 --closed -j 2` gives {whole['count']} in {whole['seconds']:.1f} s and "
        f"{whole['peak_memory_bytes'] / 1e6:.0f} MB. In 12 slices under `--memory 2G` it takes "
        f"{sum(seconds) / whole['seconds']:.2f} times as long in all, and the slowest slice "
        f"{max(seconds) * len(seconds) / sum(seconds):.2f} times the mean.",
        table(["slice", "its part", "time", "peak memory"],
              [[str(part["slice"]), part["count"], f"{run.seconds:.1f} s", f"{run.peak_bytes / 1e6:.0f} MB"]
               for part, run in zip(merged["parts"], runs)])])


def sample(reference: float, _scratch: Path) -> None:
    rows = rows_for(reference, ["sample --board 6x6 --limit 1000 -j 2", "sample --closed --limit 1000 -j 2",
                                "sample --closed --limit 1e6 -j 2", "sample --limit 1e6 -j 2",
                                "sample --closed --classes --limit 1e6 -j 2"])
    write_page("sample", "Uniform samples", reference, ["The times include building the tables.", table(HEADING, rows)])
