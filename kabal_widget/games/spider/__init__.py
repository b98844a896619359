"""Spider."""

from pathlib import Path

from kabal_widget.core.registry import Game
from kabal_widget.games.spider import advice, formats, rules

GAME = Game(
    position=rules.SpiderPosition,
    deal=rules.deal,
    estimate=advice.estimate,
    folder=Path(__file__).parent,
    modes={f"spider{suits}": {"suits": suits} for suits in rules.SUIT_COUNTS},
    options={"suits": rules.SUIT_COUNTS},
    lessons=("spider",),
    reasons=advice.REASONS,
    reason_to_draw=advice.reason_to_draw,
    formats=formats.FORMATS,
    fewest_moves=advice.fewest_moves,
    compiled_search=f"{__name__}.search",
    fair_player=f"{__name__}.fair",
)
