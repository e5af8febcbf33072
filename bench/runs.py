"""results/runs.md: threads, disks, checkpoints and long runs. results/verify.md: checking."""

import shlex
import shutil
import subprocess
import time
from pathlib import Path

from timing import BUILD, REFERENCE_TOURS, best, instruction_sets, output_of, table, timed, write_page

Row = list[str]
CLOSED = "ktour enumerate --closed"
JOIN = f"{CLOSED} --method join"


def threads() -> list[Row]:
    rows = []
    for job in f"{CLOSED} --limit 3e7", f"{JOIN} --limit 4e8", "ktour count --board 6x8 --closed --method search":
        apart = min(timed(f"{job} -j 1", copies=2).seconds for _ in range(3))
        together = best(f"{job} -j 2", seconds=5).seconds
        rows.append(["two threads", f"`{job} -j 2`",
                     f"{together:.2f} s: {apart / 2 / together:.0%} of the rate of two one-thread runs at once"])
    return rows


def written(command: str, folder: Path) -> float:
    """The better of two times that the command takes to fill the folder."""
    times = []
    for _ in range(2):
        folder.mkdir()
        times.append(timed(command).seconds)
        shutil.rmtree(folder)
        subprocess.run(["sync"], check=True)
    return min(times)


def disks(scratch: Path) -> list[Row]:
    rows, folder = [], scratch / "run"
    for lister, name, tours, size in [(CLOSED, "npy", 30_000_000, 64), (CLOSED, "moves", 20_000_000, 192),
                                      (JOIN, "npy", 60_000_000, 64), (JOIN, "moves", 20_000_000, 192)]:
        job = f"{lister} --limit {tours} -j 1"
        null = best(job).seconds
        megabytes = tours * size >> 20
        disk = written(f"dd if=/dev/zero of={folder}/dd bs=1M count={megabytes} conv=fsync status=none", folder)
        shards = written(f"{job} --format {name} --out {folder}", folder)
        rows.append(["writing shards", f"`{job} --format {name} --out DIR`",
                     f"{shards:.1f} s: {max(null, disk) / shards:.0%} of the rate of the slower of `moves` to "
                     f"`/dev/null` ({null:.1f} s) and `dd conv=fsync` ({disk:.1f} s)"])
    return rows


def checkpoints(scratch: Path) -> list[Row]:
    # At the default interval the cost is lost in noise, so many checkpoints are timed, and the cost is scaled.
    job, interval = "ktour count --board 6x8 --closed --method search -j 2", 0.02
    plain = best(job).seconds
    often = timed(f"{job} --checkpoint-every {interval} --out {scratch}/often").seconds
    each = (often - plain) / (plain / interval)
    return [["checkpoints", f"`{job} --out DIR --checkpoint-every {interval}`",
             f"{each * 1e3:.0f} ms each: {each / 10:.2%} at the default interval"]]


def resuming(scratch: Path) -> list[Row]:
    rows = []
    for tours in 5_000_000, 50_000_000:
        folder = scratch / str(tours)
        timed(f"{CLOSED} --limit {tours} --format npy --shard-size 100k --out {folder}")
        seconds = min(timed(f"ktour resume {folder} --limit {tours + more}").seconds for more in (1, 2, 3))
        rows.append(["resuming", f"`ktour resume DIR --limit N+1` after {tours:,} tours", f"{seconds:.3f} s"])
        shutil.rmtree(folder)
    return rows


def short_and_long_runs() -> list[Row]:
    rows = []
    for problem in "8x8", "10x9 --closed", "12x12 --closed", "32x32", "32x32 --closed":
        job = f"ktour enumerate --board {problem} --limit 10000"
        rows.append(["first tours", f"`{job}`", f"{best(job).seconds:.2f} s"])
    for problem in "8x8", "8x8 --closed", "12x12 --closed":
        job = f"ktour enumerate --method join --board {problem} --limit 1"
        rows.append(["first tours", f"`{job}`", f"{best(job).seconds:.2f} s"])
    for lister, tours in (CLOSED, 1e7), (CLOSED, 1e8), (CLOSED, 1e9), (JOIN, 1e7), (JOIN, 1e10):
        job = f"{lister} --limit {tours:.0e} -j 2".replace("e+0", "e").replace("e+", "e")
        run = best(job)
        rows.append(["long runs", f"`{job}`",
                     f"{run.seconds / tours * 1e9:.1f} ns a tour, {run.peak_bytes / 1e6:.0f} MB"])
    return [*rows, slow_pipe()]


def slow_pipe() -> Row:
    words = "enumerate --limit 1e9 -j 2 -q".split()
    with subprocess.Popen([BUILD / "ktour", *words], stdout=subprocess.PIPE) as lister:
        assert lister.stdout is not None
        for _ in range(4000):
            lister.stdout.read(1 << 20)
            time.sleep(0.001)
        peak = int(Path(f"/proc/{lister.pid}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024
        lister.kill()
    return ["a slow pipe", "`ktour enumerate --limit 1e9 -j 2`, its first 4 GB", f"{peak / 1e6:.0f} MB at most"]


def scaling(scratch: Path) -> str:
    rows = []
    for job, words in (("count 6x8 0", "`count --board 6x8 --closed --method search`"),
                       ("enumerate 8x8 100000000", "`enumerate --closed --limit 1e8 --format npy`"),
                       ("join 8x8 200000000", "`enumerate --closed --method join --limit 2e8 --format npy`")):
        seconds, serial, speed_up = map(float, output_of("ktour_scaling", f"{job} 64 {scratch}/scaling").split())
        shutil.rmtree(scratch / "scaling")
        rows.append([words, f"{seconds:.1f} s", f"{serial:.2%}", f"{speed_up:.0f}"])
    return table(["job, with `--out`", "CPU time", "serial share", "predicted speed-up on 64 cores"], rows)


def measure(reference: float, scratch: Path) -> None:
    rows = [*threads(), *disks(scratch), *checkpoints(scratch), *resuming(scratch), *short_and_long_runs()]
    write_page("runs", "Batch runs", reference, [
        table(["what", "command", "measured"], rows),
        "With one thread, the system's own work of writing is done on the thread that searches, so the two times add "
        "up. On more threads they overlap.",
        "## Many cores: a prediction",
        "[`ktour_scaling`](../bench/scaling.cpp) times every task of a run on one thread. All other CPU time is "
        "serial: the plan, the scheduler and the checkpoints. It then replays those times on 64 cores. The replay "
        "knows nothing of memory bandwidth, contention for the lock or the disk's speed, so a real machine will do "
        "less well.",
        scaling(scratch)])


def verify(reference: float, scratch: Path, earlier: Path | None = None) -> None:
    """`earlier` is another build of ktour, which is timed in turn with this one on the same shards."""
    isa = "avx2" if "avx2" in instruction_sets() else "scalar"
    programs = {"measured": "ktour"} | ({"the earlier build": shlex.quote(str(earlier))} if earlier else {})
    rows, folder = [], scratch / "run"
    targets = {f"{CLOSED} --format moves": 4, f"{CLOSED} --format npy": 8, f"{JOIN} --format npy --zstd": 5}
    for job, target in targets.items():
        timed(f"{job} --limit 1e7 --out {folder}")
        rounds = [[timed(f"{program} verify {folder} -j 1", isa).seconds for program in programs.values()]
                  for _ in range(3)]
        rows.append([f"`{job}`", f"{target} B",
                     *(f"{seconds:.2f} s: {1e7 / seconds * reference / REFERENCE_TOURS:.1f} B"
                       for seconds in (min(times) for times in zip(*rounds)))])
        shutil.rmtree(folder)
    write_page("verify", "Checking a run", reference, [
        f"`ktour verify DIR -j 1` with `KTOUR_ISA={isa}`, on 10⁷ tours in shards that the system has cached. The "
        f"times include the checksums and the search for repeats.",
        table(["shards of", "target", *programs], rows)])
