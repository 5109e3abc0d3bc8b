"""Exact odds beside icepool and dyce, from nothing to fractions, with every cache emptied."""

import functools
import gc
import time
import warnings
from statistics import median

from tests.benchmarks.results import Result, interleaved
from tests.support.peers import CASES, ours

ROUNDS = 21


def timed(compute, caches):
    for cache in caches:
        cache.cache_clear()
    start = time.perf_counter()
    compute()
    return (time.perf_counter() - start) * 1000


def measure(_scratch):
    warnings.simplefilter("ignore")
    caches = [one for one in gc.get_objects() if isinstance(one, functools._lru_cache_wrapper)]
    for notation, peers in CASES.items():
        sides = (functools.partial(ours, notation), *peers)
        assert all(side() == sides[0]() for side in sides), notation
        runs = interleaved(ROUNDS, *(functools.partial(timed, side, caches) for side in sides))
        own, icepool, dyce = map(median, runs)
        basis = f"{own:.3f} ms; icepool {icepool:.3f} ms; dyce {dyce:.3f} ms"
        target = 10 if notation == "100d6" else 1
        yield Result(
            f"`{notation}`: speed-up on the faster peer",
            min(icepool, dyce) / own,
            target,
            basis,
            at_least=True,
        )
