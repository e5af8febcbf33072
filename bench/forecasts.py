"""results/forecasts.md: what `--dry-run` says, beside what the job then takes."""

import json
import os
import re
import shutil
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from timing import output_of, start, table, write_page

JOBS = [
    "enumerate --closed --limit 1e8",
    "enumerate --board 5x8 --format npy --zstd --out run",
    "enumerate --board 20 --limit 5e6",
    "enumerate --board 10 --closed --symmetry quarter-turn",
    "enumerate --board 10 --closed --symmetry quarter-turn --limit 1e5",
    "enumerate --method join --closed --limit 4e8",
    "enumerate --method join --board 6x8 --closed --format raw --zstd",
    "sample --closed --limit 5e5",
    "sample --board 6 --distinct --limit 2e6",
    "count --method search --board 6x7",
    "count --method frontier --closed",
    "count --method frontier --board 6x14",
    "count --method frontier --board 7x8",
    "count --method frontier --board 8x9 --closed",
]
PROMISED_FACTOR = 2


@dataclass(frozen=True)
class Cost:
    seconds: float
    memory_bytes: float
    written_bytes: float


def forecast_of(arguments: str) -> Cost:
    record = json.loads(output_of("ktour", f"{arguments} --dry-run --json --quiet"))
    return Cost(*(record[key] if record[key] is not None else float("inf")
                  for key in ("seconds", "memory_bytes", "bytes")))


def cost_of(arguments: str) -> Cost:
    began = time.perf_counter()
    process = start(f"ktour {arguments}")
    # Until the process is reaped, the kernel still tells how much it wrote, even to /dev/null.
    os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
    seconds = time.perf_counter() - began
    written = re.findall(r"wchar: (\d+)", Path(f"/proc/{process.pid}/io").read_text())[0]
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"ktour {arguments} ended with status {process.returncode}")
    return Cost(seconds, usage.ru_maxrss * 1024, int(written))


def compared(forecast: float, real: float, digits: int) -> str:
    ratio = forecast / real
    mark = "" if 1 / PROMISED_FACTOR <= ratio <= PROMISED_FACTOR else "**"
    return f"{forecast:,.{digits}f} / {real:,.{digits}f} = {mark}{ratio:.2f}{mark}"


def measure(reference: float, scratch: Path) -> None:
    rows = []
    for job in JOBS:
        arguments = job.replace("--out run", f"--out {scratch}/run")
        forecast, real = forecast_of(arguments), cost_of(arguments)
        shutil.rmtree(scratch / "run", ignore_errors=True)
        rows.append([f"`ktour {job}`", compared(forecast.seconds, real.seconds, 1),
                     compared(forecast.memory_bytes / 1e6, real.memory_bytes / 1e6, 0),
                     "" if job.startswith("count") else
                     compared(forecast.written_bytes / 1e6, real.written_bytes / 1e6, 0)])
        print(*rows[-1], sep="  ", file=sys.stderr)
    write_page("forecasts", "Forecasts beside real runs", reference, [
        "Each cell is the figure of `--dry-run`, that of one real run, and their ratio. A ratio is bold where it is "
        "outside the factor of two that [the manual](../docs/commands.md#what-a-job-will-take) promises.",
        table(["command", "seconds", "MB of memory", "MB written"], rows)])
