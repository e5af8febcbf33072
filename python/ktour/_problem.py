"""A problem as Python holds it, and the ways in which its squares are given."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from . import _engine

Square = Hashable
Squares = str | Iterable[Square]
Moves = str | Iterable[str | tuple[Square, Square]]

GRAPH_FIELDS = {"graph", "vertices"}
BOARD_FIELDS = {"rows", "map"} | GRAPH_FIELDS  # any of these gives the board
PIECE_FIELDS = {"piece", "wrap"}
CONDITION_FIELDS = {name for name, kind in _engine.PROBLEM_KINDS.items() if kind != "text"} | {
    "symmetry", "where", "weights"}


class VertexIndex(np.intp):
    """An element of a tour of a graph. The type tells it from a vertex whose name is a number."""


_INDEX_TYPES = (VertexIndex, np.uint8, np.uint16)  # what tours and batches hold


def whole(value: object, least: int = 0, most: int = 10**18) -> int:
    return _engine.parse_whole(str(value), least, most)


def small(value: object, least: int = 0) -> int:
    return whole(value, least, 2**31 - 1)


class Posed:
    """The fields of a ProblemSpec that were given, as plain data that can be pickled.

    `vertices` are the caller's own, by index, if the graph was a Python object. The board's fields come first, and
    do not change once a square has been looked up.
    """

    def __init__(self, fields: dict[str, Any], vertices: list[Hashable] | None = None,
                 settings: _engine.Settings | None = None) -> None:
        self.fields, self.vertices, self._settings = fields, vertices, settings or _engine.Settings()

    def __reduce__(self) -> tuple[Any, ...]:
        return Posed, (self.fields, self.vertices)

    def spec(self) -> _engine.ProblemSpec:
        spec = _engine.ProblemSpec()
        for name, value in self.fields.items():
            setattr(spec, name, value)
        return spec

    @property
    def has_board(self) -> bool:
        return not BOARD_FIELDS.isdisjoint(self.fields)

    @property
    def is_graph(self) -> bool:
        return not GRAPH_FIELDS.isdisjoint(self.fields)

    @cached_property
    def board(self) -> _engine.SquareNames:
        return _engine.square_names(self._settings, self.spec())

    @cached_property
    def _index_of(self) -> dict[Hashable, int]:
        return {vertex: index for index, vertex in enumerate(self.vertices or [])}

    def names(self, squares: list[int]) -> list[Any]:
        labels = self.board.names(squares)  # which also checks the indexes
        if self.vertices is None:
            return labels
        return [self.vertices[square] for square in squares]

    def square(self, square: Any) -> int:
        if self.is_graph:
            return self._vertex(square)
        if isinstance(square, (tuple, list)):
            return self.board.square(",".join(str(small(part)) for part in square))
        return self.board.square(square) if isinstance(square, str) else small(square)

    def _vertex(self, vertex: Any) -> int:
        if not isinstance(vertex, _INDEX_TYPES):
            return self._named(vertex)
        index = self._index_of.get(vertex)
        if self.vertices and index is not None and type(self.vertices[index]) is type(vertex):
            if index != vertex and self.vertices[index] is not vertex:
                raise ValueError(f"{vertex} may be a vertex's name or an index from a batch; give `int({vertex})`")
            return index
        return int(vertex)

    def _named(self, name: Any) -> int:
        if name in self._index_of:
            return self._index_of[name]
        if self.vertices is None or isinstance(name, str):
            return self.board.square(str(name))
        raise ValueError(f"the graph has no vertex {name!r}; a vertex is given by its own name, not by its index")

    def squares(self, squares: Squares) -> list[int]:
        if isinstance(squares, str):
            return [self._index_of[squares]] if squares in self._index_of else self.board.squares(squares)
        given: list[Any] = list(squares)
        is_array = isinstance(squares, np.ndarray) and squares.dtype.kind in "iu"
        if self.is_graph and is_array and given and not isinstance(given[0], _INDEX_TYPES):
            return self._names_or_indexes([int(number) for number in given])
        return [self.square(square) for square in given]

    def _names_or_indexes(self, numbers: list[int]) -> list[int]:
        """Reads an array that is neither a tour's nor a batch's. It must not make sense in two ways."""
        try:
            named = [self._named(number) for number in numbers]
        except ValueError:
            return [small(number) for number in numbers]
        if named != numbers and all(0 <= number < self.board.shape().squares for number in numbers):
            raise ValueError("this array may hold names or indexes; give `.tolist()` for names, or uint16 for indexes")
        return named

    def tour(self, squares: Squares) -> list[int]:
        """As squares(), but all of a graph's indexes, each once, are those: as names they would mean the same."""
        given: Any = squares if isinstance(squares, (str, np.ndarray)) else list(squares)
        if self.is_graph and all(isinstance(item, (int, np.integer)) for item in given):
            if sorted(given) == list(range(self.board.shape().squares)):
                return [small(index) for index in given]
        return self.squares(given)

    def moves(self, moves: Moves) -> list[tuple[int, int]]:
        pairs = []
        for move in [moves] if isinstance(moves, str) else moves:
            if isinstance(move, str):
                pairs += self.board.moves(move)
            else:
                one, other = self.squares(move)
                pairs.append((one, other))
        return pairs

    def weights(self, weights: Mapping[Any, object]) -> str:
        """As the text of a file. A move is a pair of squares, or a name such as "a1-b3"."""
        return "".join(f"{' '.join(self.board.names(list(ends)))} {weight}\n"
                       for move, weight in weights.items() for ends in self.moves([move])) or "\n"


def shared_by(problems: Sequence[Posed | None], replaced: set[str]) -> Posed:
    """What the problems of some tours have in common, less the fields that the caller replaces.

    None stands for a plain array, which is taken to be on the same board, with no conditions.
    """
    known = [problem for problem in dict.fromkeys(problems) if problem]
    if not known or replaced & GRAPH_FIELDS:
        return Posed({})
    has_new_board = not BOARD_FIELDS.isdisjoint(replaced)
    fields = {}
    for name in PIECE_FIELDS if has_new_board else {name for problem in known for name in problem.fields}:
        value = known[0].fields.get(name)
        agree = all(problem.fields.get(name) == value for problem in known)
        if name in replaced or name in CONDITION_FIELDS and (None in problems or not agree):
            continue
        if not agree:
            raise _engine.InputError("these tours differ in their boards or pieces; check each alone")
        if value is not None:
            fields[name] = value
    return Posed(fields, None if has_new_board else known[0].vertices)
