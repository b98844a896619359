"""How far a measured share, or the difference between two, can be trusted."""

import math
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share. With no trials it is (0, 1)."""
    if not 0 <= successes <= trials:
        raise ValueError(f"successes must be from 0 to trials ({trials}), not {successes}")
    centre = successes + _Z**2 / 2
    spread = _Z * math.sqrt(successes * (trials - successes) / max(trials, 1) + _Z**2 / 4)
    scale = trials + _Z**2
    low = (centre - spread) / scale if successes else 0.0
    return low, (centre + spread) / scale if successes < trials else 1.0


def widest_interval(successes: int, unknown: int, trials: int) -> tuple[float, float]:
    """A 95% interval that holds whichever way the unknown trials fall."""
    return wilson_interval(successes, trials)[0], wilson_interval(successes + unknown, trials)[1]


def paired_interval(only_first: int, only_second: int, pairs: int) -> tuple[float, float]:
    """Bonett and Price's 95% interval for the first share less the second, on the same trials.

    It is Wald's, with one more trial that only the first won and one that only the second won.
    """
    first, second = (only_first + 1) / (pairs + 2), (only_second + 1) / (pairs + 2)
    spread = _Z * math.sqrt((first + second - (first - second) ** 2) / (pairs + 2))
    return max(-1.0, first - second - spread), min(1.0, first - second + spread)
