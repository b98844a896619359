"""Fitted weights, which set the order of a search. A file has a table for each set of them."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from kabal_widget.solver.jit import Array

Weights: TypeAlias = Mapping[str, float]


def read_weights(file: Path) -> dict[str, Weights]:
    return tomllib.loads(file.read_text(encoding="utf-8"))


def as_record(weights: Weights, fields: np.dtype[Any]) -> Array:
    """An array of one record, for compiled code. A weight that is left out is 0."""
    return np.array([tuple(weights.get(name, 0) for name in fields.names or ())], fields)
