"""Measures ktour beside a plain reference, and rewrites pages of results/."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

import census
import forecasts
import graphs
import long_counts
import methods
import numbering
import package
import runs
import speed
from timing import BUILD, time_reference


def main() -> None:
    pages: dict[str, Callable[[float, Path], None]] = {
        "verify": lambda reference, scratch: runs.verify(reference, scratch, options.before),
        "speed": lambda reference, scratch: speed.measure(reference, scratch, options.ssham, options.before),
        "runs": runs.measure, "forecasts": forecasts.measure,
        "solve": lambda reference, scratch: methods.solve(reference, scratch, options.hard_graphs),
        "count": lambda reference, scratch: methods.count(reference, scratch, options.dynaham),
        "sample": methods.sample, "statistics": census.speed,
        "slices": methods.slices, "python": package.measure, "numbers": numbering.measure,
        "graphs": lambda reference, scratch: graphs.measure(reference, scratch, options.ddpaths)}
    usual = list(pages)
    only_by_name: dict[str, Callable[[float, Path], None]] = {
        "xiangqi": long_counts.xiangqi, "starts": long_counts.starts, "strips": long_counts.strips,
        "closed-10x10": long_counts.closed_10x10,
        "open-9x9": lambda _reference, scratch: long_counts.open_9x9(options.runs or scratch),
        "census": lambda _reference, scratch: census.whole(options.runs or scratch)}
    pages |= only_by_name
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("pages", nargs="*", metavar="PAGE",
                        help=f"{', '.join(usual)} (default: all these); only if named: {', '.join(only_by_name)}")
    parser.add_argument("--before", type=lambda path: Path(path).resolve(), metavar="PATH",
                        help="an earlier build of ktour, to time beside this one")
    parser.add_argument("--ssham", type=lambda path: Path(path).resolve(), metavar="PATH",
                        help="Knuth's SSHAM, built elsewhere, to add its column")
    parser.add_argument("--ddpaths", type=lambda path: Path(path).resolve(), metavar="PATH",
                        help="TdZdd's ddpaths, likewise")
    parser.add_argument("--dynaham", type=lambda path: Path(path).resolve(), metavar="PATH",
                        help="Knuth's DYNAHAM, likewise")
    parser.add_argument("--hard-graphs", type=lambda path: Path(path).resolve(), metavar="DIR",
                        help="a folder of Hamiltonian graphs, in DIMACS or TSPLIB format, to add to the solve page")
    parser.add_argument("--runs", type=Path, metavar="DIR",
                        help="where the census and open-9x9 pages keep their runs, to go on later")
    parser.add_argument("--scratch", type=Path, default=BUILD, metavar="DIR",
                        help="a folder with 15 GB free, on the disk to measure (default: build/)")
    options = parser.parse_args()
    if unknown := set(options.pages) - set(pages):
        parser.error(f"no page {unknown.pop()}; the pages are {', '.join(pages)}")

    reference = time_reference()
    for page in options.pages or usual:
        with tempfile.TemporaryDirectory(dir=options.scratch) as scratch:
            pages[page](reference, Path(scratch))


if __name__ == "__main__":
    main()
