import string
from importlib.resources import files

import pytest

from kabal_widget import FreeCell, IllegalMove, set_language
from kabal_widget.core.language import LANGUAGES, texts
from kabal_widget.core.registry import GAMES

TOPICS = sorted(
    {
        file.name.removesuffix(".toml")
        for language in LANGUAGES
        for file in files("kabal_widget").joinpath("assets", "texts", language).iterdir()
    }
    - {"words"}  # each language has the word forms that it needs
    | set(GAMES)
)


def arguments_by_key(table, prefix=""):
    """A text in a form for one and a form for more counts as one text."""
    found = {}
    for key, value in table.items():
        forms = [value] if isinstance(value, str) else None
        if isinstance(value, dict) and set(value) == {"one", "other"}:
            forms = value.values()
        if forms is None:
            found |= arguments_by_key(value, f"{prefix}{key}.")
        else:
            fields = {field for form in forms for _, field, *_ in string.Formatter().parse(form)}
            found[prefix + key] = fields - {None, "count"}
    return found


@pytest.mark.parametrize("topic", TOPICS)
@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_text_is_in_every_language_with_the_same_arguments(topic, language):
    assert arguments_by_key(texts(topic, language)) == arguments_by_key(texts(topic, "en"))


def test_a_refusal_is_in_the_language_of_its_board():
    with pytest.raises(IllegalMove, match=r"spar seks .* rød sjuer"):
        FreeCell(1, language="nb").move("6S t2")


def test_one_line_or_the_environment_sets_the_default(monkeypatch):
    assert FreeCell(1).language == "en"
    monkeypatch.setenv("KABAL_WIDGET_LANGUAGE", "nb")
    assert FreeCell(1).language == "nb"
    set_language("en")
    assert FreeCell(1).language == "en"


def test_an_unknown_language_says_which_there_are():
    with pytest.raises(ValueError, match="'en' or 'nb'"):
        set_language("no")
