"""An evolution strategy for named weights, and the file that they are kept in."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeAlias

import numpy as np

from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.solver.weights import Weights

PAIRS, RATE = 40, 0.3

#: How well some weights do on a deal.
Merit: TypeAlias = Callable[[Weights, RulesPosition], float]


def fitted(
    weights: Weights,
    spread_of: Callable[[str], float],
    merit: Merit,
    starts: Iterator[RulesPosition],
    seconds: float,
) -> Weights:
    """Each step tries pairs of opposite changes, a pair to a deal, and goes the better way."""
    generator, end = np.random.default_rng(), time.process_time() + seconds
    spreads = np.array(list(map(spread_of, weights)))
    path = [np.array(list(weights.values()))]

    def named(values: np.ndarray) -> Weights:
        return dict(zip(weights, values.round(2).tolist(), strict=True))

    while time.process_time() < end:
        changes = spreads * generator.standard_normal((PAIRS, len(spreads)))
        merits = np.array(
            [
                [merit(named(path[-1] + sign * change), start) for sign in (1, -1)]
                for change, start in zip(changes, starts, strict=False)
            ]
        )
        gains = merits[:, 0] - merits[:, 1]
        path.append(path[-1] + RATE * gains @ changes / (np.linalg.norm(gains) or 1))
        print(f"step {len(path) - 1}: merit {merits.mean():.3f}", flush=True)
    return named(np.mean(path[3 * len(path) // 4 :], axis=0))


def write(file: Path, sets: dict[str, Weights], tool: str) -> None:
    tables = (
        f"[{name}]\n" + "".join(f"{key} = {value:g}\n" for key, value in weights.items())
        for name, weights in sets.items()
    )
    file.write_text("\n".join((f"# Written by tools/{tool}.py.\n", *tables)), encoding="utf-8")
