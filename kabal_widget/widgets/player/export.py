"""The player with no Python: as a web page, or in an exported notebook.

See js/src/player/standalone.ts.
"""

import base64
import gzip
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
document.querySelector(".kabal-table").focus({{ preventScroll: true }});
</script>
</body>
</html>
"""
_NOTHING_FROM_OUTSIDE = (
    "default-src 'none'; script-src 'unsafe-inline' blob:; style-src 'unsafe-inline'; img-src data:"
)
# Only an exported page runs its scripts while it loads. A notebook has the live player instead.
_EMBEDDED = """\
<div>{still}</div><script>
if (document.readyState === "loading") (async (picture) => {{
  const bytes = Uint8Array.from(atob("{packed}"), (letter) => letter.charCodeAt());
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const {{ code, state }} = await new Response(json).json();
  const player = await import(URL.createObjectURL(new Blob([code], {{ type: "text/javascript" }})));
  const room = picture.attachShadow({{ mode: "open" }}).appendChild(document.createElement("div"));
  player.standAlone(room, state);
}})(document.currentScript.previousElementSibling);
</script>"""
#: A longer replay is saved in a notebook as a picture alone.
_MOST_EMBEDDED_BYTES = 150_000


def embedded(state: Mapping[str, Any], still: str) -> str:
    """The markup of a still, and a script that puts the player in the still's place."""
    packed = base64.b64encode(gzip.compress(_as_json(state).encode(), 6, mtime=0)).decode()
    fits = len(packed) <= _MOST_EMBEDDED_BYTES
    return _EMBEDDED.format(still=still, packed=packed) if fits else still


def page(title: str, language: str, state: Mapping[str, Any], still: str) -> str:
    """`state` holds the widget's traits, and `still` is the markup to show without scripts."""
    return _PAGE.format(
        language=language,
        policy=_NOTHING_FROM_OUTSIDE,
        title=escape(title),
        still=still,
        data=_as_json(state).replace("<", "\\u003c"),  # so that no note can end the script element
    )


def _as_json(state: Mapping[str, Any]) -> str:
    return json.dumps({"code": bundle("player.js"), "state": state}, separators=(",", ":"))
