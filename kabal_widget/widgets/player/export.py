"""The player as one web page that needs nothing else. See js/src/player/standalone.ts."""

import json
from collections.abc import Mapping
from html import escape
from typing import Any

from kabal_widget.widgets.base import bundle

_PAGE = """\
<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
</head>
<body class="kabal-player-page">
<main><h1 class="kabal-spoken">{title}</h1><noscript>{still}</noscript></main>
<script type="application/json" id="player">{data}</script>
<script type="module">
const {{ code, state }} = JSON.parse(document.getElementById("player").textContent);
const player = await import(URL.createObjectURL(new Blob([code], {{ type: "text/javascript" }})));
player.standAlone(document.querySelector("main"), state);
</script>
</body>
</html>
"""
_NOTHING_FROM_OUTSIDE = (
    "default-src 'none'; script-src 'unsafe-inline' blob:; style-src 'unsafe-inline'; img-src data:"
)


def page(title: str, language: str, state: Mapping[str, Any], still: str) -> str:
    """`state` holds the widget's traits, and `still` is the markup to show without scripts."""
    data = json.dumps({"code": bundle("player.js"), "state": state}, separators=(",", ":"))
    return _PAGE.format(
        language=language,
        policy=_NOTHING_FROM_OUTSIDE,
        title=escape(title),
        still=still,
        data=data.replace("<", "\\u003c"),  # so that no note can end the script element
    )
