"""Reads the cards back out of a picture."""

import re
from html import unescape
from urllib.parse import unquote
from xml.etree import ElementTree

from kabal_widget.core.cards import DECK


def cards_in(svg):
    """The faces and corners that are drawn, from the lowest to the uppermost."""
    root = ElementTree.fromstring(svg)
    sheets = {each.get("id"): each for each in root.iterfind("{*}defs/{*}g")}
    cards = []
    for placed in root.iterfind("*"):
        if placed.tag.endswith("defs"):
            continue
        sheet = sheets.get(placed.get("href", "#")[1:], placed)
        names = [use.get("href").removeprefix("#k-") for use in sheet.iterfind("{*}g/{*}use")]
        name = names[0] + names[1][-1] if len(names) == 2 else "".join(names)
        cards += [name] * (name in DECK)
    return cards


def pictures_in(html):
    addresses = re.findall(r'src="data:image/svg\+xml,(.*?)"', html)
    return [unquote(unescape(address)) for address in addresses]
