"""What the calls return, besides numbers and tours."""

from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any, TypeVar

Record = TypeVar("Record")


@dataclass(frozen=True)
class Estimate:
    """An unbiased estimate of a count. Do not trust its error unless it is `reliable`."""

    tours: float
    std_error: float
    reliable: bool


@dataclass(frozen=True)
class Verification:
    """It is true if it is `valid`. `faults` has the first ten, and then what is amiss with a run.

    A run with work left is not `complete`. `unchecked` says what a `slice` or `checksums` has left out.
    """

    valid: bool
    tours: int
    faults: list[str]
    complete: bool = True
    unchecked: str = ""

    def __bool__(self) -> bool:
        return self.valid


@dataclass(frozen=True)
class SliceStatus:
    """One slice at its last checkpoint. `host` and `process` are those of its latest writer."""

    number: int
    state: str
    tours: int
    bytes: int
    share_done: float
    seconds: float
    last_checkpoint: datetime | None
    host: str
    process: int
    damage: str


@dataclass(frozen=True)
class Status:
    """A run at its last checkpoints. Its `state` is "running", "stopped" or "complete"."""

    command: str
    problem: str
    state: str
    tours: int
    limit: int | None
    bytes: int
    share_done: float
    tours_per_second: float | None
    seconds_left: float | None
    slices: list[SliceStatus]


@dataclass(frozen=True)
class Merge:
    """The `count` of a whole run, and a census's table `by`. Otherwise None, the slices to `rerun` and `faults`."""

    count: int | None
    by_start: list[int]
    rerun: list[int]
    faults: list[str]
    next_limit: int | None
    by: dict[int, int]


def record(kind: type[Record], struct: Any, **converted: object) -> Record:
    """The engine's struct as the dataclass with the same fields."""
    return kind(**{field.name: getattr(struct, field.name) for field in fields(kind)} | converted)
