"""Moves waiting to be tried, in a bucket for each score. Within a bucket the newest is first."""

from typing import Any, TypeAlias

import numpy as np

from kabal_widget.solver.jit import Array, inner

Queue: TypeAlias = Any
NONE = -1
_BUCKETS = 4096
_SCORES_PER_BUCKET = 8

#: A move from the node `parent`. `next` links the entries of a bucket.
ENTRY = np.dtype(
    [("next", np.int32), ("parent", np.int32), ("card", np.uint8), ("to", np.uint8)], align=True
)
#: Uses the entries from `first` to `end` of an array that queues share. `best` is the lowest
#: bucket that may hold one, and `zero` the score of the middle bucket.
QUEUE = np.dtype(
    [(name, np.int64) for name in ("first", "end", "waiting", "best", "zero")]
    + [("heads", np.int32, _BUCKETS)],
    align=True,
)


@inner
def clear(queue: Queue, first: int, zero: int) -> None:
    queue.first = queue.end = first
    queue.waiting, queue.best, queue.zero = 0, _BUCKETS, zero
    for bucket in range(_BUCKETS):
        queue.heads[bucket] = NONE


@inner
def push(queue: Queue, entries: Array, score: int, parent: int, card: int, to: int) -> None:
    bucket = (score - queue.zero) // _SCORES_PER_BUCKET + _BUCKETS // 2
    bucket = min(max(bucket, 0), _BUCKETS - 1)
    entry = entries[queue.end]
    entry.next, entry.parent, entry.card, entry.to = queue.heads[bucket], parent, card, to
    queue.heads[bucket] = queue.end
    queue.end += 1
    queue.waiting += 1
    queue.best = min(queue.best, bucket)


@inner
def pop(queue: Queue, entries: Array) -> Any:
    """The best entry of a queue that is not empty."""
    bucket = queue.best
    while queue.heads[bucket] == NONE:
        bucket += 1
    entry = entries[queue.heads[bucket]]
    queue.heads[bucket], queue.best = entry.next, bucket
    queue.waiting -= 1
    return entry
