"""Tours as NumPy arrays."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import numpy.typing as npt

from . import _engine
from ._problem import Posed, VertexIndex

Batch = npt.NDArray[np.unsignedinteger[Any]]


class Tour(np.ndarray[Any, np.dtype[np.intp]]):
    """The square indexes of one tour. A notebook shows it as a picture."""

    _problem: Posed | None = None  # a slice or a sum of a tour has none, and is a plain array
    value: int | None = None  # of the statistic, from solve() with `minimize` or `maximize`

    def names(self) -> list[Any]:
        """The squares as in chess (a8, c7 and so on), or a graph's vertices as they were given."""
        return self._own_problem().names(self.tolist())

    def svg(self) -> str:
        """The picture that `ktour draw` makes. That of a wrong tour marks its fault."""
        return _engine.draw(self._own_problem().spec(), self.tolist())

    def copy(self, order: Any = "C") -> Any:
        twin = super().copy(order)
        twin._problem = self._problem
        return twin

    def __copy__(self) -> Any:
        return self.copy()

    def __deepcopy__(self, _memo: Any) -> Any:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _as_tour, (type(self), np.asarray(self), self._problem)

    def _own_problem(self) -> Posed:
        if self._problem is None:
            raise _engine.InputError("this array is derived from a tour; make it one with ktour.tour()")
        return self._problem

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except _engine.InputError:  # too large, or no tour: the notebook shows the numbers
            return None

    def __array_wrap__(self, array: Any, *_: Any, **__: Any) -> Any:
        return array[()] if array.ndim == 0 else array.view(np.ndarray)

    def __repr__(self) -> str:
        return repr(self.view(np.ndarray))


class GraphTour(Tour):
    """Its elements say that they are indexes, so that `start=tour[0]` is not taken for a name."""

    def __getitem__(self, key: Any) -> Any:
        item = super().__getitem__(key)
        return VertexIndex(item) if isinstance(item, np.intp) else item


def _as_tour(kind: type[Tour], squares: npt.NDArray[Any], problem: Posed | None) -> Tour:
    tour = squares.view(kind)
    tour._problem = problem
    return tour


def tour_of(problem: Posed, squares: list[int]) -> Tour:
    return _as_tour(GraphTour if problem.is_graph else Tour, np.array(squares, dtype=np.intp), problem)


def problem_of(tours: object) -> Posed | None:
    return tours._problem if isinstance(tours, Tour) else None


class Batches(Iterator[Batch]):
    """Arrays of shape (tours, squares), which are yours to keep or change.

    The engine works only a few batches ahead. It stops when this object is closed or dropped, as by leaving its loop.
    """

    def __init__(self, stream: _engine.TourStream) -> None:
        self._stream: _engine.TourStream | None = stream
        self._first = self._take()  # so that bad input is raised by the call, and not by its loop
        self.is_empty = self._first is None

    def _take(self) -> _engine.TourArray | None:
        try:
            return None if self._stream is None else self._stream.next()
        except BaseException:
            self.close()
            raise

    def __next__(self) -> Batch:
        array, self._first = self._first or self._take(), None
        if array is None:
            self.close()
            raise StopIteration
        return np.asarray(array)

    def close(self) -> None:
        """Stops the engine."""
        self._stream = self._first = None


def is_tour_of(problem: Posed, squares: list[int]) -> bool:
    request = _engine.VerifyOptions()
    request.problem = problem.spec()
    return _engine.verify_buffers(_engine.Settings(), [rows_of(squares)], request).valid


def rows_of(tours: npt.ArrayLike) -> npt.NDArray[np.integer[Any]]:
    """One tour or several, as the contiguous rows that the engine reads."""
    array = np.atleast_2d(np.asarray(tours))
    if array.dtype.kind == "f":
        # NaN and fractions are off the board.
        array = np.where(array == np.floor(array), array, -1).clip(-1, 2**30).astype(np.int64)
    if array.ndim != 2 or array.dtype.kind not in "iu":
        raise _engine.InputError(f"give whole numbers with a row for each tour, not {array.dtype} of {array.shape}")
    if array.dtype not in (np.uint8, np.uint16):
        # An index beyond 32 bits must stay off the board.
        array = array.astype(np.int64).clip(-1, np.iinfo(np.int32).max).astype(np.int32)
    return np.ascontiguousarray(array)
