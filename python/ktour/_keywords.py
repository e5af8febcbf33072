"""From keywords to the engine's structs. Values go through the program's own parsers, so they mean the same."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypedDict, TypeVar

import numpy as np

from . import _engine
from ._engine import PROBLEM_KINDS, InputError, RunOptions, Settings
from ._graphs import Edge, NetworkxGraph, labels_of, read_graph, weights_of
from ._problem import PIECE_FIELDS, Moves, Posed, Square, Squares, shared_by, small, whole

AnyPath = str | os.PathLike[str]
Number = int | float | str
Struct = TypeVar("Struct")
Result = TypeVar("Result")


class Resources(TypedDict, total=False):
    threads: int | None
    memory: int | str | None
    time_limit: Number | None


class Problem(Resources, total=False):
    """For type checkers. The keywords that are taken, and how each is read, come from the engine's table."""

    board: int | str | range | tuple[int | range, int | range] | None
    map: AnyPath | None
    holes: str | int | None
    piece: str | tuple[int, int] | None
    wrap: str | None
    graph: AnyPath | NetworkxGraph | Iterable[Edge] | None
    graph_format: str | None
    start: Square | None
    end: Square | None
    prefix: Squares | None
    closed: bool
    undirected: bool
    classes: bool
    strict_warnsdorff: bool
    require: Moves | None
    forbid: Moves | None
    symmetry: str | None
    where: str | Sequence[str] | None
    weights: AnyPath | Mapping[Any, int] | None


class Seeded(Problem, total=False):
    seed: int | None


class Job(Seeded, total=False):
    method: str | None
    depth: int | None
    move_order: str | None


class StoredJob(Job, total=False):
    out: AnyPath | None
    slice: str | tuple[int, int] | None
    checkpoint_every: Number | None


class Listing(StoredJob, total=False):
    skip: Number | None
    format: str | None
    zstd: bool
    shard_size: Number | None


def blaming(name: str, value: Any, convert: Callable[[Any], Result]) -> Result:
    try:
        return convert(value)
    except (ValueError, TypeError, OSError) as error:
        raise InputError(f"{name}={value!r:.200}: {error}") from None


def seconds(value: object) -> float:
    return _engine.parse_seconds(str(value))


def switch(value: object) -> bool:
    if value not in (False, True):
        raise ValueError("give True or False")
    return bool(value)


def file_bytes(source: AnyPath) -> bytes:
    """A string of several lines is the text itself. An empty file must not read as a keyword left out."""
    return source.encode() if isinstance(source, str) and "\n" in source else Path(source).read_bytes() or b"\n"


def joined(value: object, separator: str) -> str:
    return separator.join(map(str, value)) if isinstance(value, (tuple, list)) else str(value)


def slice_and_slices(choice: Any) -> tuple[int, int]:
    """K, "K/N" or (K, N). Without an N, it is 0."""
    parts = choice.split("/") if isinstance(choice, str) else np.atleast_1d(choice).tolist()
    if len(parts) not in (1, 2):
        raise ValueError("give K or (K, N)")
    return small(parts[0], 1), small(parts[1], 1) if len(parts) == 2 else 0


def sides(board: object) -> tuple[int, int]:
    spec = _engine.ProblemSpec()
    spec.set_board(joined(board, "x"))
    return spec.rows, spec.columns


# By a keyword's name, where str() will not do; and by the kinds in the engine's table.
TEXT_READERS: dict[str, Callable[[Any], object]] = {
    "map": file_bytes, "graph": file_bytes, "weights": file_bytes,
    "piece": lambda piece: joined(piece, ","), "where": lambda where: joined(where, ",") or " "}
SQUARE_READERS: dict[str | None, Callable[[Posed, Any], object]] = {
    "square": Posed.square, "squares": Posed.squares, "moves": Posed.moves}


class Keywords:
    """The keywords of one call. None is the same as leaving one out."""

    def __init__(self, call: str, given: Mapping[str, Any], allowed: Any, statistic: object = None) -> None:
        names = allowed.__annotations__.keys()
        for name in given.keys() - names - (PROBLEM_KINDS.keys() if "board" in names else set()):
            raise TypeError(f"{call}() got an unexpected keyword argument {name!r}")
        self.given = {name: value for name, value in given.items() if value is not None}
        self.asks_for_weight = "weight" in f"{statistic} {self.given.get('where')}".lower()

    def apply(self, name: str, action: Callable[[Any], object]) -> None:
        if name in self.given:
            blaming(name, self.given[name], action)

    def fill(self, struct: Struct, **converters: Callable[[Any], object]) -> Struct:
        for name, convert in converters.items():
            self.apply(name, lambda value: setattr(struct, name, convert(value)))
        return struct

    def board(self, problems_of_tours: Sequence[Posed | None] = ()) -> Posed:
        """The problem but for the keywords that name squares. It has no board unless the keywords or tours give one."""
        if "graph" in self.given:
            for name in self.given.keys() & {"board", "map"}:
                raise InputError(f"`graph` gives the squares and the moves, so leave out `{name}`")
        if "map" in self.given and "board" in self.given:
            raise InputError("`map` gives the board, so leave out `board`")
        fields: dict[str, Any] = {}
        vertices = None
        for name, value in self.given.items():
            if name == "board":
                fields["rows"], fields["columns"] = blaming(name, value, sides)
            elif name == "graph" and not isinstance(value, (str, os.PathLike)):
                vertices, fields["edges"] = blaming(name, value, read_graph)
                fields["vertices"] = labels_of(vertices)
            elif PROBLEM_KINDS.get(name) == "switch":
                fields[name] = blaming(name, value, switch)
            elif PROBLEM_KINDS.get(name) == "text" and not (name == "weights" and isinstance(value, Mapping)):
                fields[name] = blaming(name, value, TEXT_READERS.get(name, str))
        shared = shared_by(problems_of_tours, fields.keys() | self.given.keys())
        problem = Posed(shared.fields | fields, vertices or shared.vertices, self.resources())
        for name in fields.keys() & {"map", "graph"}:
            # A bad piece or wrap is met first, so that it is not blamed on the file.
            Posed({key: value for key, value in fields.items() if key in PIECE_FIELDS}).board.shape()
            self.apply(name, lambda _: problem.board)
        return problem

    @property
    def names_squares(self) -> bool:
        return any(PROBLEM_KINDS.get(name) in SQUARE_READERS or name == "weights" for name in self.given)

    def problem(self, board: Posed | None = None) -> Posed:
        """The whole problem, by default on the chessboard."""
        problem = board or self.board()
        if not problem.has_board:
            problem.fields |= {"rows": 8, "columns": 8}
        for name, value in self.given.items():
            if read := SQUARE_READERS.get(PROBLEM_KINDS.get(name)):
                problem.fields[name] = blaming(name, value, partial(read, problem))
        weights = self.given.get("weights")
        if weights is None and self.asks_for_weight:
            weights = weights_of(self.given.get("graph"))
        if isinstance(weights, Mapping):
            problem.fields["weights"] = blaming("weights", weights, problem.weights)
        return problem

    def resources(self) -> Settings:
        return self.fill(Settings(), threads=lambda threads: small(threads, 1), time_limit=seconds,
                         memory=lambda size: _engine.parse_size(str(size)))

    def settings(self) -> Settings:
        settings = self.resources()
        self.apply("method", lambda name: settings.set_method(str(name)))
        return self.fill(settings, depth=small, move_order=str, skip=str, seed=lambda seed: whole(seed, 0, 2**64 - 1))

    def run(self) -> RunOptions | None:
        """None without `out`."""
        if "out" not in self.given:
            for name in self.given.keys() & {"slice", "checkpoint_every", "format", "zstd", "shard_size"}:
                if self.given[name] is not False:
                    raise InputError(f"`{name}` needs a folder: add `out`")
            return None
        run = RunOptions()
        if "slice" in self.given:
            run.slice, run.slices = blaming("slice", self.given["slice"], slice_and_slices)
        return self.fill(run, out=os.fspath, checkpoint_every=seconds, format=str, zstd=switch, shard_size=whole)
