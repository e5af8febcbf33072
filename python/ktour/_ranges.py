"""Counts of a range of boards."""

from collections.abc import Mapping
from decimal import Decimal
from functools import partial
from typing import Any

from . import _engine
from ._keywords import SQUARE_READERS, Keywords, blaming, joined
from ._problem import small


def number(digits: str) -> int:
    """int() refuses over 4,300 digits, which the count of a long strip has."""
    return int(Decimal(digits))


def _side(side: object) -> str:
    if isinstance(side, range) and (side.step != 1 or not side):
        raise ValueError("a range has at least one length, and rises by 1")
    return f"{side[0]}..{side[-1]}" if isinstance(side, range) else str(side)


def range_in(keywords: Keywords) -> str | None:
    """The `board` as the program takes it, if it is a range: "5x1..60", (5, range(1, 61)) or range(4, 10)."""
    board = keywords.given.get("board")
    sides = board if isinstance(board, (tuple, list)) else [board]
    text = "x".join(blaming("board", side, _side) for side in sides)
    return text if ".." in text else None


def _named(kind: str, value: Any) -> str:
    if isinstance(value, str):
        return value
    if kind != "square":
        return " ".join(_named("squares" if kind == "moves" else "square", part) for part in value)
    if not isinstance(value, (tuple, list)):
        raise ValueError("an index is another square on each board of a range; give a name, or (row, column)")
    return joined([small(part) for part in value], ",")


def count_range(keywords: Keywords, settings: _engine.Settings, boards: str, **others: object) -> dict[int, int]:
    for name, value in others.items():
        if value:
            raise _engine.InputError(f"`{name}` cannot be used with a range of boards; leave one out")
    if isinstance(keywords.given.get("weights"), Mapping):
        raise _engine.InputError("`weights`: a range of boards takes a file or its text, and not a dict")
    del keywords.given["board"]
    named = {name: blaming(name, value, partial(_named, kind)) for name, value in keywords.given.items()
             if (kind := _engine.PROBLEM_KINDS.get(name, "")) in SQUARE_READERS}
    squares = {name: text for name, text in named.items() if text}
    counts = _engine.count_range(settings, keywords.board().spec(), boards, squares)
    return {length: number(tours) for length, tours in counts.items()}
