"""Knight's tours: list, count, sample and check them, as NumPy arrays.

Keywords are the options of the `ktour` program, with _ for -. A square is a name such as "d6", or its index:
row * columns + column, from 0 at the top left. A graph's vertex is given by its own name. Bad input raises InputError,
which is a ValueError.

>>> count(board=(6, 6), closed=True)
9862
>>> sum(len(batch) for batch in enumerate(board=5))
1728
"""

from ._arrays import Batch, Tour
from ._calls import (NoTour, count, enumerate, estimate, load, merge, resume, sample, solve, statistic, status, tour,
                     verify)
from ._engine import Error, InputError, ResourceError, Stopped, version as _version
from ._numbered import Samples, Tours
from ._results import Estimate, Merge, SliceStatus, Status, Verification

__version__ = _version()
__all__ = ["Batch", "Error", "Estimate", "InputError", "Merge", "NoTour", "ResourceError", "Samples", "SliceStatus",
           "Status", "Stopped", "Tour", "Tours", "Verification", "count", "enumerate", "estimate", "load", "merge",
           "resume", "sample", "solve", "statistic", "status", "tour", "verify"]
