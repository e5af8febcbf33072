#!/usr/bin/python3
"""Holds `sample` and `count --estimate` against exact counts, and prints the figures of results/sampling.md.

Usage: scripts/sampling_checks.py moves|coverage [KTOUR]
"""
import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

TOURS = 1_000_000
SEEDS = 40

# From the OEIS: A165134 (open), A001230, A193055 and A070030 (closed), A123935 (4 rows).
PUBLISHED = {
    "--board 5x5": 1728,
    "--board 7x7": 165575218320,
    "--board 8x8": 19591828170979904,
    "--board 4x24": 24540946112970792,
    "--board 6x6 --closed": 9862,
    "--board 8x8 --closed": 13267364410532,
    "--board 8x12 --closed": 1105420672289849239070962,
    "--board 3x46 --closed": 10145938076107491328,
}


def output(*words: str) -> str:
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def uses_of_moves(ktour: str, rows: int, columns: int) -> NDArray[np.int64]:
    """By a move's two squares: how many of TOURS closed samples use it."""
    squares = rows * columns
    uses = np.zeros(squares * squares, dtype=np.int64)
    with tempfile.TemporaryDirectory() as folder:
        output(ktour, "sample", "--board", f"{rows}x{columns}", "--closed", "--limit", str(TOURS), "--seed", "1",
               "--format", "npy", "--out", folder, "--shard-size", "100k", "--verbose")
        for shard in Path(folder).glob("tours-*"):
            tours = np.load(shard).astype(np.int64)
            uses += np.bincount((tours * squares + np.roll(tours, 1, axis=1)).ravel(), minlength=uses.size)
    directed = uses.reshape(squares, squares)
    return directed + directed.T


def errors_off(uses: float, share: float) -> float:
    return (uses - TOURS * share) / math.sqrt(TOURS * share * (1 - share))


def summarise(what: str, errors: list[float]) -> None:
    print(f"{what}: {len(errors)} moves, root mean square {math.sqrt(np.mean(np.square(errors))):.2f} standard errors,"
          f" largest {max(abs(e) for e in errors):.2f}")


def compare_with_images(uses: NDArray[np.int64]) -> None:
    grid = np.arange(64).reshape(8, 8)
    images = [np.rot90(side, turns).ravel() for side in (grid, grid.T) for turns in range(4)]
    mean = np.mean([uses[np.ix_(image, image)] for image in images], axis=0) / TOURS
    # A move is one of the eight that make its mean, which takes an eighth off the variance.
    summarise("8x8, each move against the mean of its images",
              [errors_off(uses[a, b], mean[a, b]) / math.sqrt(7 / 8) for a, b in np.argwhere(np.triu(uses))
               if mean[a, b] < 1])


def compare_with_counts(ktour: str, rows: int, columns: int, uses: NDArray[np.int64]) -> None:
    def count(*options: str) -> int:
        return int(output(ktour, "count", "--board", f"{rows}x{columns}", "--closed", "--quiet", *options))

    total = count()
    errors = []
    for a, b in np.argwhere(np.triu(uses)):
        # A cycle with the move is one closed tour that opens with it.
        share = count("--prefix", " ".join(f"{s // columns + 1},{s % columns + 1}" for s in (a, b))) / total
        if share < 1:
            errors.append(errors_off(uses[a, b], share))
    summarise(f"{rows}x{columns}, each move against its exact count", errors)


def check_moves(ktour: str) -> None:
    uses = uses_of_moves(ktour, 8, 8)
    print(f"8x8: d4 to e6 is in {uses[35, 20]} of {TOURS} tours")
    compare_with_images(uses)
    compare_with_counts(ktour, 6, 8, uses_of_moves(ktour, 6, 8))


def check_coverage(ktour: str) -> None:
    everything = []
    for problem, tours in PUBLISHED.items():
        records = [json.loads(output(ktour, "count", *problem.split(), "--estimate", "--time-limit", "0.3", "--seed",
                                     str(seed), "--json", "--quiet")) for seed in range(SEEDS)]
        errors = [abs(r["estimate"] - tours) / r["std_error"] for r in records if r["reliable"]]
        everything += errors
        print(f"| `{problem}` | {len(errors)} | {sum(e < 2 for e in errors)} | {sum(e < 1 for e in errors)} |")
    within_two, within_one = (np.mean(np.less(everything, most)) for most in (2, 1))
    print(f"| all | {len(everything)} | {within_two:.1%} | {within_one:.1%} |")


if __name__ == "__main__":
    CHECKS = {"moves": check_moves, "coverage": check_coverage}
    if len(sys.argv) < 2 or sys.argv[1] not in CHECKS:
        sys.exit(__doc__)
    CHECKS[sys.argv[1]](sys.argv[2] if len(sys.argv) > 2 else "build/ktour")
