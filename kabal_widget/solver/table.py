"""A set of keys, as an array whose length is a power of two. An empty slot holds 0."""

from kabal_widget.solver.jit import Array, inner, kernel

_GOLDEN = 0x9E3779B97F4A7C15 - (1 << 64)


@inner
def scrambled(value: int) -> int:
    """32 random-looking bits that depend on all of the value's."""
    value ^= value >> 31
    value *= _GOLDEN
    return (value ^ value >> 29) * _GOLDEN >> 32 & 0xFFFFFFFF


@inner
def slot(table: Array, key: int) -> int:
    """Where the key is, or would go."""
    last = len(table) - 1
    index = scrambled(key) & last
    while table[index] != 0 and table[index] != key:
        index = index + 1 & last
    return index


@kernel
def copy_keys(source: Array, table: Array) -> None:
    for key in source:
        if key:
            table[slot(table, key)] = key
