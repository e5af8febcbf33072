"""The package's calls. Each reads its keywords, calls the engine, and wraps the result."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from typing import Any, Literal, Unpack, overload

import numpy as np
import numpy.typing as npt

from . import _engine
from ._arrays import Batch, Batches, Tour, is_tour_of, problem_of, rows_of, tour_of
from ._keywords import (AnyPath, Job, Keywords, Listing, Number, Problem, Resources, StoredJob, blaming, file_bytes,
                        seconds, slice_and_slices, switch)
from ._problem import PIECE_FIELDS, Posed, Squares, small, whole
from ._ranges import count_range, number, range_in
from ._results import Estimate, Merge, SliceStatus, Status, Verification, record

Graphs = AnyPath | bytes | Iterable[str | bytes]
_MOST_NAMED_VERTICES = 1 << 16


class NoTour(_engine.Error):
    """The problem has no tour. The message is the reason."""


def _prefixes_on(problem: Posed, prefixes: Iterable[Squares]) -> list[list[int]]:
    if isinstance(prefixes, (str, os.PathLike)):
        raise _engine.InputError("`prefixes`: give a list of prefixes, such as the lines of a file")
    return [blaming("prefixes", prefix, problem.squares) for prefix in prefixes]


def _graph_lines(graphs: Graphs) -> list[bytes]:
    if isinstance(graphs, (str, os.PathLike)):
        graphs = file_bytes(graphs)
    items = [graphs] if isinstance(graphs, bytes) else graphs
    lines = []
    for item in items:
        if not isinstance(item, (str, bytes)):
            raise TypeError("give lines of graph6, such as `networkx.to_graph6_bytes(G)` makes")
        lines.append((item.encode() if isinstance(item, str) else item).removesuffix(b"\n"))
    return lines


def _on_graphs(keywords: Keywords, graphs: Graphs) -> tuple[_engine.ProblemSpec, bytes]:
    """The conditions and the text. The vertices of such a graph are named by their indexes."""
    for name in ("board", "map", "graph", "out"):
        _refuse_two(**{name: name in keywords.given}, graphs=True)
    problem = keywords.board()
    if keywords.names_squares:
        names = Posed({"vertices": [str(vertex) for vertex in range(_MOST_NAMED_VERTICES)]})
        problem.fields |= {name: value for name, value in keywords.problem(names).fields.items() if name != "vertices"}
    return problem.spec(), b"\n".join(blaming("graphs", graphs, _graph_lines))


def _refuse_two(**options: object) -> None:
    given = [name for name, value in options.items() if value is not None and value is not False]
    if len(given) > 1:
        raise _engine.InputError(f"`{given[0]}` cannot be used with `{given[1]}`; leave one out")


def _best_tour(keywords: Keywords, minimize: str | None, maximize: str | None) -> Tour:
    problem = keywords.problem()
    seek, name = (_engine.maximize, maximize) if minimize is None else (_engine.minimize, minimize)
    best = seek(keywords.settings(), problem.spec(), str(name))
    if not best.tour:
        raise NoTour(best.reason)
    if "weight" not in problem.fields.get("where", "").lower():
        problem.fields.pop("weights", None)  # the tour's own problem has no use for them
    found = tour_of(problem, best.tour)
    found.value = best.value
    if best.proved:
        return found
    stopped = _engine.Stopped(f"the best tour so far, which is this error's `tour`, has {best.value}; it is unproved")
    stopped.tour = found
    raise stopped


@overload
def solve(*, graphs: Graphs, **options: Unpack[Job]) -> list[list[int] | None]: ...
@overload
def solve(*, minimize: str | None = None, maximize: str | None = None, **options: Unpack[Job]) -> Tour: ...
@overload
def solve(*, prefixes: Iterable[Squares], **options: Unpack[Job]) -> list[Tour | None]: ...


def solve(*, prefixes: Iterable[Squares] | None = None, graphs: Graphs | None = None, minimize: str | None = None,
          maximize: str | None = None, **options: Unpack[Job]) -> Any:
    """One tour; raises NoTour, with the reason, if there is none.

    With `prefixes`, a tour or None for each; with `graphs`, a list of vertices or None for each. With `minimize`
    or `maximize`, the tour has the `value` of that statistic. If time runs out, Stopped has the best `tour` so far.
    """
    keywords = Keywords("solve", options, Job, minimize or maximize)
    _refuse_two(minimize=minimize, maximize=maximize, prefixes=prefixes, graphs=graphs)
    if minimize is not None or maximize is not None:
        return _best_tour(keywords, minimize, maximize)
    if graphs is not None:
        posed = _on_graphs(keywords, graphs)
        return [vertices or None for vertices in _engine.solve_graphs(keywords.settings(), *posed)]
    problem = keywords.problem()
    if prefixes is not None:
        tours = _engine.solve_each(keywords.settings(), problem.spec(), _prefixes_on(problem, prefixes))
        return [tour_of(problem, squares) if squares else None for squares in tours]
    answer = _engine.solve(keywords.settings(), problem.spec())
    if not answer.tour:
        raise NoTour(answer.reason)
    return tour_of(problem, answer.tour)


def _sides_shown_by(row: list[int], problem: Posed) -> dict[str, int]:
    """The board on which the row is a tour. A wrong tour shows only a square board."""
    def fits(sides: dict[str, int]) -> bool:
        return is_tour_of(Posed(sides | {name: problem.fields.get(name, "") for name in PIECE_FIELDS}), row)

    boards = [{"rows": rows, "columns": len(row) // rows} for rows in range(1, len(row) + 1) if len(row) % rows == 0]
    square = [sides for sides in boards if sides["rows"] == sides["columns"] and max(row) < len(row)]
    fitting = list(filter(fits, square)) or list(filter(fits, boards)) or square
    if len(fitting) != 1:
        raise _engine.InputError(f"these {len(row)} squares do not show their board; give `board`, `map` or `graph`")
    return fitting[0]


def tour(squares: Squares, **options: Unpack[Problem]) -> Tour:
    """Any squares, such as a row of a batch, as a Tour that can be named and drawn.

    Without `board`, `map` or `graph`, indexes must show their board, and names are those of the chessboard.
    """
    keywords = Keywords("tour", options, Problem)
    problem = keywords.board([problem_of(squares), None])  # the board of a Tour, without its conditions
    given: Any = squares if isinstance(squares, (str, np.ndarray)) else blaming("squares", squares, list)
    if not problem.has_board and all(isinstance(square, (int, np.integer)) for square in given):
        problem.fields |= _sides_shown_by(blaming("squares", given, problem.squares), problem)
    problem = keywords.problem(problem)
    problem.board.shape()  # refuses keywords that do not fit the board
    return tour_of(problem, blaming("squares", given, problem.tour))


def statistic(tours: npt.ArrayLike, name: str, **options: Unpack[Problem]) -> npt.NDArray[np.int64]:
    """The value of a statistic, such as "crossings", for each row. The closing move counts only with `closed`.

    Without `board`, `map` or `graph`, the first row must show its board. A row that is no tour of the board raises;
    conditions such as `start` are not tested, which is what verify() is for.
    """
    keywords = Keywords("statistic", options, Problem, name)
    problem, rows = keywords.board([problem_of(tours)]), rows_of(tours)
    if rows.size == 0:
        return np.zeros(0, dtype=np.int64)
    if not problem.has_board:
        problem.fields |= _sides_shown_by(rows[0].tolist(), problem)
    spec = keywords.problem(problem).spec()
    return np.frombuffer(_engine.statistic_of(keywords.settings(), rows, spec, str(name)), dtype=np.int64)


@overload
def count(*, by: str, cross_check: bool = False, **options: Unpack[StoredJob]) -> dict[int, int]: ...
@overload
def count(*, by_start: Literal[True], cross_check: bool = False, **options: Unpack[StoredJob]) -> list[list[int]]: ...
@overload
def count(*, prefixes: Iterable[Squares], **options: Unpack[StoredJob]) -> list[int]: ...
@overload
def count(*, graphs: Graphs, cross_check: bool = False, **options: Unpack[StoredJob]) -> list[int]: ...
@overload
def count(*, cross_check: bool = False, **options: Unpack[StoredJob]) -> int: ...


def count(*, by_start: bool = False, cross_check: bool = False, prefixes: Iterable[Squares] | None = None,
          graphs: Graphs | None = None, by: str | None = None, **options: Unpack[StoredJob]) -> Any:
    """The exact number of tours. With `by_start`, one for each square, in rows; with `prefixes` or `graphs`, for each.

    A `board` that is a range, such as "5x1..60", gives a dict from length to count.
    With `by`, a dict from each value of that statistic to its tours. With `out` the count is checkpointed there. A
    `slice` of it returns None: merge() gives the total.
    """
    keywords = Keywords("count", options, StoredJob, by)
    by_start = blaming("by_start", by_start or False, switch)
    _refuse_two(by=by, by_start=by_start, prefixes=prefixes, graphs=graphs)
    settings, run = keywords.settings(), keywords.run()
    settings.cross_check = blaming("cross_check", cross_check, switch)
    if boards := range_in(keywords):
        return count_range(keywords, settings, boards, by_start=by_start, out=run, prefixes=prefixes is not None,
                           graphs=graphs is not None, by=by)
    if graphs is not None:
        return list(map(number, _engine.count_graphs(settings, *_on_graphs(keywords, graphs))))
    problem = keywords.problem()
    if prefixes is not None:
        _refuse_two(prefixes=prefixes, out=run)
        return list(map(number, _engine.count_each(settings, problem.spec(), _prefixes_on(problem, prefixes))))
    if run:
        run.by_start, run.by = by_start, "" if by is None else str(by) or " "
        _engine.count_into(settings, problem.spec(), run)
        if run.slices > 0:
            return None
        merged = merge(run.out, threads=options.get("threads"), memory=options.get("memory"))
        if not by_start:
            return merged.count if by is None else merged.by
        counts = merged.by_start
    elif by is not None:
        return _engine.count_by(settings, problem.spec(), str(by))
    elif by_start:
        counts = [number(tours) for tours in _engine.count_by_start(settings, problem.spec())]
    else:
        return number(_engine.count(settings, problem.spec()))
    columns = problem.board.shape().columns
    return [counts[first:first + columns] for first in range(0, len(counts), columns)]


def estimate(**options: Unpack[Job]) -> Estimate:
    """An unbiased estimate of the count. `time_limit` is its budget; by default, three seconds."""
    keywords = Keywords("estimate", options, Job)
    settings = keywords.settings()
    budget, settings.time_limit = settings.time_limit or 3, 0
    return record(Estimate, _engine.estimate(settings, keywords.problem().spec(), budget))


def _limit(limit: Number | None) -> int | None:
    return None if limit is None else blaming("limit", limit, whole)


def _batch_size(size: Number | None) -> int:
    return 0 if size is None else blaming("batch_size", size, lambda given: whole(given, 1))


def _written_by(run: _engine.RunOptions, batch_size: int) -> Iterator[Batch]:
    """Reads nothing until it is asked to."""
    yield from load(run.out, slice=run.slice or None, batch_size=batch_size or None)


def enumerate(*, limit: Number | None = None, batch_size: Number | None = None,
              **options: Unpack[Listing]) -> Iterator[Batch]:
    """The tours of `ktour enumerate`, in its order, as arrays of shape (tours, squares).

    All but the last have `batch_size` tours, if that is given. With `out` the whole run is first written to that
    folder, or carried on there.
    """
    keywords = Keywords("enumerate", options, Listing)
    problem, settings, run = keywords.problem(), keywords.settings(), keywords.run()
    size = _batch_size(batch_size)
    if run is None:
        settings.batch_size = size
        return Batches(_engine.TourStream.of_listing(settings, problem.spec(), _limit(limit)))
    run.limit = _limit(limit)
    _engine.enumerate_into(settings, problem.spec(), run)
    return _written_by(run, size)


def _has_tour(problem: Posed, keywords: Keywords) -> bool:
    return bool(_engine.solve(keywords.resources(), problem.spec()).tour)


def sample(*, limit: Number | None = None, distinct: bool = False, any_start: bool = False,
           batch_size: Number | None = None, **options: Unpack[Listing]) -> Iterator[Batch]:
    """`limit` exactly uniform tours: those of `ktour sample`, as enumerate() gives its own. May raise NoTour."""
    keywords = Keywords("sample", options, Listing)
    problem, settings, run, draws = keywords.problem(), keywords.settings(), keywords.run(), _limit(limit)
    distinct, any_start = blaming("distinct", distinct, switch), blaming("any_start", any_start, switch)
    if draws is None:
        raise _engine.InputError("say how many tours to draw, such as `limit = 1000`")
    size = _batch_size(batch_size)
    if run is None:
        settings.batch_size = size
        batches = Batches(_engine.TourStream.of_sample(settings, problem.spec(), draws, distinct, any_start))
        if draws == 0 or not batches.is_empty or distinct and settings.skip and _has_tour(problem, keywords):
            return batches
    else:
        run.limit, run.distinct, run.any_start = draws, distinct, any_start
        if _engine.sample_into(settings, problem.spec(), run):
            return _written_by(run, size)
    raise NoTour("there is no such tour; solve() gives the reason")


def load(folder: AnyPath, *, slice: int | None = None, partial: bool = False, batch_size: Number | None = None,
         **options: Unpack[Resources]) -> Iterator[Batch]:
    """The tours of a run, in any format, as enumerate() gives them. A damaged shard raises.

    So does a run that is not complete, unless `partial` asks for the shards that are finished so far.
    """
    settings = Keywords("load", options, Resources).settings()
    settings.batch_size = _batch_size(batch_size)
    partial = blaming("partial", partial, switch)
    chosen = 0 if slice is None else blaming("slice", slice, lambda given: small(given, 1))
    return Batches(_engine.TourStream.of_run(settings, folder, chosen, partial))


def _opens_with(given: object, kinds: type | tuple[type, ...]) -> bool:
    return isinstance(given, (list, tuple)) and any(isinstance(part, kinds) for part in given[:1])


def _paths_or_arrays(given: Any, problem: Posed) -> list[Any]:
    """Takes a list apart. On a graph, it may be a tour by the names of its vertices."""
    if problem.is_graph and isinstance(given, (list, tuple)):
        with contextlib.suppress(ValueError, TypeError):
            return [problem.tour(given)]
    if _opens_with(given, (str, os.PathLike)):
        return list(given)
    if _opens_with(given, (list, tuple)) and (problem.is_graph or np.ndim(given[0]) == 2):
        return [part for item in given for part in _paths_or_arrays(item, problem)]
    if _opens_with(given, (list, tuple)) and len(set(map(np.size, given))) > 1:
        return list(given)
    return [given]


def verify(*tours: AnyPath | npt.ArrayLike | Iterator[Batch], allow_repeats: bool = False, shards_moved: bool = False,
           input_format: str = "", partial: bool = False, slice: int | str | tuple[int, int] | None = None,
           checksums: bool = False, **options: Unpack[Problem]) -> Verification:
    """Whether the tours are legal, fit the problem and are distinct. Give files, a run's folder, or arrays.

    All that is given is one list. A Tour is held to its own problem, but for the keywords that are given. Other input
    shows its board, unless a keyword gives one or names a square. A run that is not complete is not valid, unless
    `partial` asks only about its finished shards.
    """
    keywords = Keywords("verify", options, Problem)
    parts: list[Any] = []
    for given in tours:
        is_several = isinstance(given, Iterator) or _opens_with(given, np.ndarray)
        parts += list(given) if is_several else [given]  # type: ignore[arg-type]
    problem = keywords.board(list(map(problem_of, parts)))
    if problem.has_board or keywords.names_squares:
        problem = keywords.problem(problem)
    else:
        problem.fields["rows"] = 0
    parts = [part for given in parts for part in _paths_or_arrays(given, problem)]
    request = _engine.VerifyOptions()
    request.problem, request.input_format = problem.spec(), input_format
    request.allow_repeats, request.shards_moved = allow_repeats, shards_moved
    request.partial, request.checksums = blaming("partial", partial, switch), blaming("checksums", checksums, switch)
    if slice is not None:
        request.slice, request.slices = blaming("slice", slice, slice_and_slices)
    if parts and all(isinstance(part, (str, os.PathLike)) for part in parts):
        return record(Verification, _engine.verify_paths(keywords.settings(), parts, request))
    return record(Verification, _engine.verify_buffers(keywords.settings(), list(map(rows_of, parts)), request))


def resume(folder: AnyPath, *, limit: Number | None = None, slice: int | str | tuple[int, int] | None = None,
           checkpoint_every: Number | None = None, **options: Unpack[Resources]) -> None:
    """Carries on the run in a folder: its unfinished slices, or the one named; to a higher `limit` if one is given."""
    run = _engine.RunOptions()
    run.out, run.limit = folder, _limit(limit)
    if slice is not None:
        run.slice, run.slices = blaming("slice", slice, slice_and_slices)
    run.checkpoint_every = None if checkpoint_every is None else blaming("checkpoint_every", checkpoint_every, seconds)
    _engine.resume(Keywords("resume", options, Resources).settings(), run)


def status(folder: AnyPath) -> Status:
    """How far a run has come. It is safe while the run is going."""
    run = _engine.status(folder)
    slices = [record(SliceStatus, part, tours=number(part.tours)) for part in run.slices]
    return record(Status, run, tours=number(run.tours), slices=slices)


def merge(folder: AnyPath, *, shards_moved: bool = False, cross_check: bool = False,
          **options: Unpack[Resources]) -> Merge:
    """Proves that every slice of a run is there, whole and once, and gives the total."""
    settings = Keywords("merge", options, Resources).settings()
    settings.cross_check = blaming("cross_check", cross_check, switch)
    report = _engine.merge(settings, folder, shards_moved)
    return record(Merge, report, count=report.count and number(report.count),
                  by_start=list(map(number, report.by_start)))
