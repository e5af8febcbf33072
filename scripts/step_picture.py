#!/usr/bin/python3
"""Draws where the knight stands at some steps, over many tours from `sample` and from `enumerate`, as SVG.

Usage: scripts/step_picture.py [KTOUR] > results/steps.svg
"""
import subprocess
import sys

import numpy as np
from numpy.typing import NDArray

SIDE = 8
TOURS = 100_000
STEPS = (1, 16, 32, 48, 64)
COMMANDS = ("sample", "enumerate", "enumerate --move-order classic")
CELL, GAP, HEADING = 20, 20, 46
PITCH = SIDE * CELL + GAP
DARKEST_SHARE = 0.1


def tours_from(ktour: str, command: str) -> NDArray[np.uint8]:
    words = [ktour, *command.split(), "--limit", str(TOURS), "--format", "csv", "--quiet"]
    lines = subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    return np.loadtxt(lines, delimiter=",", dtype=np.uint8)


def colour(share: float) -> str:
    depth = min(1.0, share / DARKEST_SHARE) ** 0.7
    return "#" + "".join(f"{round(255 + (dark - 255) * depth):02x}" for dark in (8, 48, 107))


def text(x: int, y: int, words: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" {style}>{words}</text>'


def cell(x: int, y: int, share: float) -> str:
    return f'<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{colour(share)}" stroke="#ddd"/>'


def board(x: int, y: int, squares: NDArray[np.uint8]) -> list[str]:
    shares = np.bincount(squares, minlength=SIDE * SIDE) / len(squares)
    return [cell(x + CELL * (square % SIDE), y + CELL * (square // SIDE), share) for square, share in enumerate(shares)]


def legend(y: int) -> list[str]:
    parts = [text(GAP, y + 15, f"Share of {TOURS:,} open tours of {SIDE}x{SIDE}:")]
    for i, share in enumerate((0, 0.01, 0.02, 0.05, DARKEST_SHARE)):
        x = GAP + 2 * PITCH + 80 * i
        parts += [cell(x, y, share), text(x + CELL + 6, y + 15, f"{share:.0%}" + " or more" * (share == DARKEST_SHARE))]
    return parts


def main() -> None:
    ktour = sys.argv[1] if len(sys.argv) > 1 else "build/ktour"
    parts = []
    for row, command in enumerate(COMMANDS):
        tours = tours_from(ktour, command)
        y = GAP + row * (HEADING + PITCH)
        parts.append(text(GAP, y + 14, f"ktour {command}", 'font-weight="bold"'))
        for column, step in enumerate(STEPS):
            x = GAP + column * PITCH
            parts += [text(x, y + HEADING - 8, f"step {step}"), *board(x, y + HEADING, tours[:, step - 1])]
    bottom = GAP + len(COMMANDS) * (HEADING + PITCH)
    size = f'width="{GAP + len(STEPS) * PITCH}" height="{bottom + CELL + GAP}"'
    print(f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="14">')
    print(f'<rect {size} fill="white"/>', *parts, *legend(bottom), "</svg>", sep="\n")


if __name__ == "__main__":
    main()
