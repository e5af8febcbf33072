"""Tours by number, as sequences that hold none of them."""

import operator
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, SupportsIndex, Unpack, overload

import numpy as np

from . import _engine
from ._arrays import Batch, Tour, is_tour_of, tour_of
from ._calls import NoTour
from ._keywords import Keywords, Number, Seeded, blaming, switch
from ._problem import Squares, whole

_MOST_IN_A_STEP = 1 << 16  # of iterating


class _Numbered:
    """A pickle has the problem and the settings, but not the engine's tables: its first use builds them again."""

    def __init__(self, keywords: Keywords) -> None:
        self._problem = keywords.problem()
        self._settings = {name: value for name, value in keywords.given.items()
                          if name in ("threads", "memory", "time_limit", "seed")}

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_tables"}

    def _arguments(self) -> tuple[_engine.Settings, _engine.ProblemSpec]:
        return Keywords(type(self).__name__, self._settings, Seeded).settings(), self._problem.spec()

    def _fetch(self, first: int, count: int) -> Batch:
        """Fewer at the end."""
        raise NotImplementedError

    def _length(self) -> int:
        raise NotImplementedError

    def __len__(self) -> int:
        return self._length()

    def __bool__(self) -> bool:
        return len(self._fetch(0, 1)) > 0

    def _pick(self, numbers: list[int]) -> Batch:
        """Fewer if one is past the end."""
        return np.concatenate([self._fetch(0, 0), *(self._fetch(number, 1) for number in numbers)])

    def _listed(self, keys: list[SupportsIndex]) -> Batch:
        if any(isinstance(key, (bool, np.bool_)) for key in keys):
            raise TypeError("give the numbers of tours, not a mask")
        given = list(map(operator.index, keys))
        numbers = [number + self._length() if number < 0 else number for number in given]
        if min(numbers, default=0) < 0 or len(rows := self._pick(numbers)) < len(numbers):
            raise IndexError(f"there is no tour with the number {min(given) if min(numbers) < 0 else max(given)}")
        return rows

    def _rows(self, part: slice) -> Batch:
        """Asks for the length, which may be slow or endless, only if the slice counts from the end."""
        is_from_start = part.stop is not None and min(part.start or 0, part.stop, part.step or 0) >= 0
        numbers = range(*part.indices(part.stop if is_from_start else self._length()))
        if numbers.step == 1:
            count = max(0, numbers.stop - numbers.start)
            if count > _MOST_IN_A_STEP and len(self._fetch(numbers.stop - 1, 1)) == 0:
                count = max(0, self._length() - numbers.start)
            return self._fetch(numbers.start, min(count, 2**63))
        rows = [self._fetch(0, 0)]
        for number in numbers:
            rows.append(self._fetch(number, 1))
            if len(rows[-1]) == 0:
                break
        return np.concatenate(rows)

    @overload
    def __getitem__(self, key: slice | list[int] | np.ndarray[Any, Any] | range) -> Batch: ...
    @overload
    def __getitem__(self, key: int | np.integer[Any]) -> Tour: ...

    def __getitem__(self, key: Any) -> Any:
        """A Tour for a number; a batch for a slice or a list of numbers."""
        if isinstance(key, slice):
            return self._rows(key)
        if isinstance(key, Iterable) and not isinstance(key, (str, tuple)) and getattr(key, "ndim", 1) != 0:
            return self._listed(list(key))
        return tour_of(self._problem, self._listed([key])[0].tolist())

    def __iter__(self) -> Iterator[Tour]:
        first = 0
        while len(batch := self._fetch(first, min(first + 1, _MOST_IN_A_STEP))) > 0:
            yield from (tour_of(self._problem, row.tolist()) for row in batch)
            first += len(batch)


class Tours(_Numbered):
    """All the tours of a problem, in the order of `enumerate(method="join")`. A number names a tour for good.

    What a call has counted is kept, and is shared with processes that are forked later.
    """

    def __init__(self, **options: Unpack[Seeded]) -> None:
        super().__init__(Keywords("Tours", options, Seeded))
        self._fetch(0, 0)  # so that bad input is raised here

    @cached_property
    def _tables(self) -> _engine.NumberedTours:
        return _engine.NumberedTours(*self._arguments())

    @cached_property
    def count(self) -> int:
        """How many there are. Unlike len(), it may pass 2**63."""
        return int(self._tables.count())

    def _length(self) -> int:
        return self.count

    def _fetch(self, first: int, count: int) -> Batch:
        return np.asarray(self._tables.fetch(str(first), count))

    def _pick(self, numbers: list[int]) -> Batch:
        return np.asarray(self._tables.pick(list(map(str, numbers))))

    def index(self, tour: Squares) -> int:
        """The tour's number. Raises InputError, which is a ValueError, if it is no tour of the problem."""
        return int(self._tables.number_of(blaming("tour", tour, self._problem.tour)))

    def __contains__(self, tour: Squares) -> bool:
        try:
            squares = blaming("tour", tour, self._problem.tour)
        except _engine.InputError:
            return False
        return is_tour_of(self._problem, squares)


class Samples(_Numbered):
    """The endless stream of `sample`, or its first `limit` tours, with the table built once. May raise NoTour."""

    def __init__(self, *, limit: Number | None = None, any_start: bool = False, **options: Unpack[Seeded]) -> None:
        super().__init__(Keywords("Samples", options, Seeded))
        self._limit = None if limit is None else blaming("limit", limit, whole)
        self._any_start = blaming("any_start", any_start, switch)
        if len(np.asarray(self._tables.fetch("0", 1))) == 0:
            raise NoTour("there is no such tour; solve() gives the reason")

    @cached_property
    def _tables(self) -> _engine.TourSampler:
        return _engine.TourSampler(*self._arguments(), self._any_start)

    def _length(self) -> int:
        if self._limit is None:
            raise TypeError("these samples have no end; give Samples a `limit`")
        return self._limit

    def _fetch(self, first: int, count: int) -> Batch:
        if self._limit is not None:
            count = max(0, min(count, self._limit - first))
        return np.asarray(self._tables.fetch(str(first), count))
