from collections.abc import Sequence
from datetime import datetime
from os import PathLike

_Path = str | PathLike[str]

class Error(Exception): ...
class InputError(Error, ValueError): ...
class ResourceError(Error): ...
class Stopped(Error):
    tour: object  # only from solve(), where an extreme was sought: the best so far

class BoardShape:
    rows: int
    columns: int
    squares: int

# For each problem option but `board`: "switch", "text", "square", "squares" or "moves". Each is a field of ProblemSpec.
PROBLEM_KINDS: dict[str, str]

class ProblemSpec:
    rows: int
    columns: int
    def set_board(self, text: str) -> None: ...

class SquareNames:
    def shape(self) -> BoardShape: ...
    def names(self, squares: list[int]) -> list[str]: ...
    def square(self, name: str) -> int: ...
    def squares(self, text: str) -> list[int]: ...
    def moves(self, text: str) -> list[tuple[int, int]]: ...

class Settings:
    threads: int
    seed: int
    memory: int
    time_limit: float
    depth: int | None
    move_order: str
    cross_check: bool
    skip: str
    batch_size: int
    def set_method(self, name: str) -> None: ...

class RunOptions:
    out: _Path
    limit: int | None
    slice: int
    slices: int
    checkpoint_every: float | None
    format: str
    zstd: bool
    shard_size: int | None
    distinct: bool
    any_start: bool
    by_start: bool
    by: str

class VerifyOptions:
    problem: ProblemSpec | None
    allow_repeats: bool
    shards_moved: bool
    input_format: str
    partial: bool
    slice: int
    slices: int
    checksums: bool

class Answer:
    tour: list[int]
    reason: str

class BestAnswer(Answer):
    value: int
    proved: bool

class EstimatedCount:
    tours: float
    std_error: float
    reliable: bool

class Verification:
    valid: bool
    tours: int
    faults: list[str]
    complete: bool
    unchecked: str

class SliceStatus:
    number: int
    state: str
    tours: str
    bytes: int
    share_done: float
    seconds: float
    last_checkpoint: datetime | None
    host: str
    process: int
    damage: str

class RunStatus:
    command: str
    problem: str
    state: str
    tours: str
    limit: int | None
    bytes: int
    share_done: float
    tours_per_second: float | None
    seconds_left: float | None
    slices: list[SliceStatus]

class MergeReport:
    count: str | None
    by_start: list[str]
    rerun: list[int]
    faults: list[str]
    next_limit: int | None
    by: dict[int, int]

class TourArray: ...

class TourStream:
    @staticmethod
    def of_listing(settings: Settings, problem: ProblemSpec, limit: int | None) -> TourStream: ...
    @staticmethod
    def of_sample(settings: Settings, problem: ProblemSpec, draws: int, distinct: bool,
                  any_start: bool) -> TourStream: ...
    @staticmethod
    def of_run(settings: Settings, folder: _Path, slice: int, partial: bool) -> TourStream: ...
    def next(self) -> TourArray | None: ...

class TourSampler:
    def __init__(self, settings: Settings, problem: ProblemSpec, any_start: bool) -> None: ...
    def fetch(self, first: str, count: int) -> TourArray: ...

class NumberedTours:
    def __init__(self, settings: Settings, problem: ProblemSpec) -> None: ...
    def count(self) -> str: ...
    def fetch(self, first: str, count: int) -> TourArray: ...
    def pick(self, numbers: list[str]) -> TourArray: ...
    def number_of(self, tour: list[int]) -> str: ...

def parse_whole(text: str, least: int, most: int) -> int: ...
def parse_seconds(text: str) -> float: ...
def parse_size(text: str) -> int: ...
def square_names(settings: Settings, problem: ProblemSpec) -> SquareNames: ...
def solve(settings: Settings, problem: ProblemSpec) -> Answer: ...
def solve_each(settings: Settings, problem: ProblemSpec, prefixes: list[list[int]]) -> list[list[int]]: ...
def count(settings: Settings, problem: ProblemSpec) -> str: ...
def count_each(settings: Settings, problem: ProblemSpec, prefixes: list[list[int]]) -> list[str]: ...
def solve_graphs(settings: Settings, problem: ProblemSpec, graphs: bytes) -> list[list[int]]: ...
def count_graphs(settings: Settings, problem: ProblemSpec, graphs: bytes) -> list[str]: ...
def count_range(settings: Settings, problem: ProblemSpec, boards: str, squares: dict[str, str]) -> dict[int, str]: ...
def count_by_start(settings: Settings, problem: ProblemSpec) -> list[str]: ...
def count_by(settings: Settings, problem: ProblemSpec, statistic: str) -> dict[int, int]: ...
def minimize(settings: Settings, problem: ProblemSpec, statistic: str) -> BestAnswer: ...
def maximize(settings: Settings, problem: ProblemSpec, statistic: str) -> BestAnswer: ...
def statistic_of(settings: Settings, tours: object, problem: ProblemSpec, statistic: str) -> bytearray: ...
def estimate(settings: Settings, problem: ProblemSpec, seconds: float) -> EstimatedCount: ...
def enumerate_into(settings: Settings, problem: ProblemSpec, run: RunOptions) -> None: ...
def count_into(settings: Settings, problem: ProblemSpec, run: RunOptions) -> None: ...
def sample_into(settings: Settings, problem: ProblemSpec, run: RunOptions) -> bool: ...
def resume(settings: Settings, run: RunOptions) -> None: ...
def status(folder: _Path) -> RunStatus: ...
def merge(settings: Settings, folder: _Path, shards_moved: bool) -> MergeReport: ...
def verify_paths(settings: Settings, paths: Sequence[_Path], options: VerifyOptions) -> Verification: ...
def verify_buffers(settings: Settings, buffers: Sequence[object], options: VerifyOptions) -> Verification: ...
def draw(problem: ProblemSpec, tour: Sequence[int]) -> str: ...
def version() -> str: ...
