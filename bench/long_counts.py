"""The pages of results/ on counts that take minutes. They are measured only when named."""

import csv
import json
import random
import subprocess
import sys
from pathlib import Path
from typing import Any

from forecasts import compared
from timing import BUILD, ROOT, output_of, table, write_page


def counted(options: str) -> Any:
    return json.loads(output_of("ktour", f"count {options} --json --quiet -j 2"))


def costs(reference: float, run: Any) -> list[str]:
    return [f"{run['seconds']:.1f} s", f"{run['seconds'] / reference:.2f}", f"{run['peak_memory_bytes'] / 1e6:.0f} MB"]


def slice_table(reference: float, commands: dict[int, str]) -> tuple[float, str]:
    """Runs each slice. Returns the seconds of all, and a table of what each gave, took and was forecast to take."""
    seconds, rows = 0, []
    for number, command in commands.items():
        run, forecast = counted(command), counted(f"{command} --dry-run")
        seconds += run["seconds"]
        rows.append([str(number), run["slice_count"], *costs(reference, run),
                     compared(forecast["seconds"], run["seconds"], 0),
                     compared(forecast["memory_bytes"] / 1e9, run["peak_memory_bytes"] / 1e9, 1)])
        print(*rows[-1], sep="  ", file=sys.stderr)
    return seconds, table(["slice", "its part", "time", "in T", "peak memory", "seconds: forecast / real",
                           "GB: forecast / real"], rows)


def xiangqi(reference: float, scratch: Path, board: str = "9x10", slices: int = 12,
            published: int = 19381952998732022416892) -> None:
    job = f"--board {board} --closed --memory 4G"
    seconds, parts = slice_table(reference, {k: f"{job} --slice {k}/{slices} --out {scratch}/run"
                                             for k in range(1, slices + 1)})
    merged = json.loads(output_of("ktour", f"merge {scratch}/run --json --quiet"))
    assert int(merged["count"]) == published, merged["count"]
    roomy = f"--board {board} --closed --memory 12G"
    whole = counted(roomy)
    assert int(whole["count"]) == published, whole["count"]
    write_page("xiangqi", "The closed tours of the xiangqi board", reference, [
        f"`ktour count {job} --slice K/{slices} --out run/ -j 2`, once for each K, and then `ktour merge run/ --json` "
        f"give **{merged['count']}**, which is the published count. The slices take {seconds:.0f} s all together, or "
        f"**{seconds / reference:.0f} T**. Another version may deal other parts, with the same sum.", parts,
        "With more memory, less is repeated:",
        table(["command", "time", "in T", "peak memory"], [[f"`ktour count {roomy} -j 2`", *costs(reference, whole)]])])


def open_9x9(runs: Path, slices: int = 16) -> None:
    """A run that is in the folder already is carried on, or only read. The page has no times."""
    def record_of(command: str) -> Any:
        return json.loads(subprocess.check_output([BUILD / "ktour", *command.split(), "--json"], cwd=runs))

    sliced = f"count --board 9 --slice K/{slices} --out open9 --memory 15G"
    twice = "count --board 9 --method frontier --cross-check --out open9-twice --memory 15G"
    for k in range(1, slices + 1):
        record_of(sliced.replace("K", str(k)))
    total, again = record_of("merge open9"), record_of(twice)
    assert again["count"] == total["count"], again["count"]
    (ROOT / "results/open-9x9.md").write_text("\n\n".join([
        "# The open tours of 9x9",
        f"There are **{total['count']}** tours, where a tour and its reverse are two. No earlier count was found.",
        f"`scripts/bench open-9x9` wrote this page. It runs `ktour {sliced}` for each K, and then "
        f"`ktour merge open9`. `ktour {twice}` counts twice more, gets the same number, and "
        "[checks](../docs/counting.md#checking-and-citing-a-count) it:",
        table(["check", "finding"], [[f"`{name}`", finding] for name, finding in again["checks"].items()]),
        "The slices and the first of those two counts cut the board at the same place. The last has another cut.",
        "Another version may deal other parts, with the same sum.",
        table(["slice", "its part"], [[str(part["slice"]), part["count"]] for part in total["parts"]])]) + "\n")


def closed_10x10(reference: float, scratch: Path, slices: int = 5000, tried: int = 10) -> None:
    job = "--board 10 --closed --memory 15G"
    chosen = sorted(random.Random(1).sample(range(1, slices + 1), tried))
    seconds, parts = slice_table(reference, {k: f"{job} --slice {k}/{slices} --out {scratch}/run" for k in chosen})
    write_page("closed-10x10", "Trial slices of closed 10x10", reference, [
        f"This count has not been made. These are {tried} random slices of `ktour count {job} --slice K/{slices} "
        f"--out run/ -j 2`. At their pace, all {slices:,} would take "
        f"**{2 * seconds / tried * slices / 3600:.0f} core-hours**.", parts])


def starts(reference: float, _scratch: Path, side: int = 8, published: int = 19591828170979904) -> None:
    def name(column: int, row: int) -> str:
        return f"{chr(ord('a') + column)}{row + 1}"

    def first_image(column: int, row: int) -> str:
        return name(*sorted((min(column, side - 1 - column), min(row, side - 1 - row)), reverse=True))

    squares = [first_image(column, row) for column in range(side) for row in range(side)]
    runs = {square: counted(f"--board {side} --start {square}") for square in sorted(set(squares))}
    total = sum(int(runs[square]["count"]) for square in squares)
    assert total == published, total
    write_page("starts", f"The open tours of {side}x{side} from each square", reference, [
        f"Each row is one run of `ktour count --board {side} --start SQUARE -j 2`. The board's turns and reflections "
        f"give a square and its images the same count, so only one of them is counted. Over all {len(squares)} squares "
        f"the counts add up to **{total}**, which is the published number of directed tours.",
        table(["square", "squares like it", "tours from each", "time", "in T", "peak memory"],
              [[square, str(squares.count(square)), run["count"], *costs(reference, run)]
               for square, run in runs.items()])])


def strips(_reference: float, _scratch: Path) -> None:
    """The page has no times, so it needs no quiet machine."""
    with (ROOT / "tests/data/published-counts.tsv").open(newline="") as file:
        published = [row for row in csv.DictReader(file, delimiter="\t")
                     if row["convention"] == "undirected" and row["start"] == "-"]
    rows = []
    for kind, width, longest in ("closed", 6, 60), ("open", 6, 60), ("open", 7, 36):
        command = f"count --board {width}x1..{longest} --{'closed' if kind == 'closed' else 'undirected'}"
        lines = output_of("ktour", f"{command} --quiet")
        counts = dict(line.split() for line in lines.splitlines())
        known = {row[other]: row["count"] for row in published for side, other in (("rows", "cols"), ("cols", "rows"))
                 if row["kind"] == kind and row[side] == str(width) and row[other] in counts}
        assert known and known.items() <= counts.items(), command
        assert counted(command.removeprefix("count ").replace("1..", ""))["count"] == counts[str(longest)], command
        name = f"b-{kind}-{width}xn.txt"
        (ROOT / "results" / name).write_text(lines)
        rows.append([f"[{name}]({name})", f"`ktour {command}`", ", ".join(sorted(known, key=int))])
    (ROOT / "results/strips.md").write_text("\n\n".join([
        "# Strips of every length",
        "`scripts/bench strips` wrote these b-files. A tour and its reverse are one. The last board of each was also "
        "counted alone, from both ends, with the same result.",
        table(["file", "command", "agrees with the published counts at n ="], rows)]) + "\n")
