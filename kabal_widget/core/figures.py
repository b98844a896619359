"""Numbers, shares and times as each language writes them."""

from kabal_widget.core.language import Phrase, default_language, texts


def figure(value: float, language: str | None, decimals: int = 0) -> str:
    marks = texts("solver", language or default_language())["marks"]
    table = str.maketrans({",": marks["thousands"], ".": marks["decimal"]})
    return f"{value:,.{decimals}f}".translate(table)


def duration(seconds: float, language: str | None) -> str:
    if seconds < 1:
        return f"{figure(seconds * 1000, language, decimals=int(seconds < 0.01))} ms"
    return f"{figure(seconds, language, decimals=1)} s"


def percentage(share: float, language: str | None) -> str:
    """With two decimals, or as many as keep a share off 0 and 100 when it is neither."""
    decimals = 2
    while 0 < min(share, 1 - share) * 100 < 10**-decimals:
        decimals += 1
    return Phrase("solver.marks.percent", figure=figure(share * 100, language, decimals)).say(
        language
    )


def share_text(share: float, language: str | None, decimals: int = 1) -> str:
    """With more decimals where these would round to all or nothing."""
    if 0 < min(share, 1 - share) < 0.001:
        return percentage(share, language)
    percent = figure(share * 100, language, decimals)
    return Phrase("solver.marks.percent", figure=percent).say(language)


def interval_text(interval: tuple[float, float], language: str | None) -> str:
    low, high = (share_text(share, language) for share in interval)
    return Phrase("storage.figure.interval", low=low, high=high).say(language)


def points_text(difference: float) -> str:
    """The difference between two shares, in percentage points and with its sign."""
    sign = "+" if difference > 0 else "−" if difference < 0 else ""
    return sign + figure(abs(difference) * 100, None, decimals=1)


def span_text(low: str, high: str) -> str:
    return Phrase("solver.survey.span", low=low, high=high).say()


def clock_time(seconds: float) -> str:
    """1:05, or 1:01:05 from an hour on."""
    minutes, rest = divmod(int(seconds), 60)
    hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{hours}:{rest:02}"
