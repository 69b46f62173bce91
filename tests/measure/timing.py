"""How long some work takes, in milliseconds."""

import time
from collections.abc import Callable


def timed(work: Callable[[], object]) -> tuple[float, object]:
    start = time.perf_counter()
    result = work()
    return round((time.perf_counter() - start) * 1000, 1), result


def milliseconds(work: Callable[[], object]) -> float:
    return timed(work)[0]
