"""Solutions and a search for the player's and the tree's tests and benchmarks."""

from collections import deque
from pathlib import Path

_SAMPLES = Path(__file__).parent / "readers/samples"
DEAL_1 = _SAMPLES / "deal-1-snx.txt"
KLONDIKE_1 = _SAMPLES / "deal-1-turn-3-pyksolve.txt"
TRACE = _SAMPLES / "endgame-trace.txt"
MARKUP = "</script><!--<img src=x onerror='window.ran=1'>&amp;"


def breadth_first(start):
    """Each position that the search reaches, repeats too, with its parent and its depth."""
    waiting, seen = deque([(start, 1)]), {start.key}
    while waiting:
        parent, depth = waiting.popleft()
        for position in map(parent.after, parent.legal_moves()):
            yield position, parent, depth
            if position.key not in seen:
                seen.add(position.key)
                waiting.append((position, depth + 1))
