import io
import sys

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from kabal_widget import FreeCell, Klondike, Pyramid, Spider
from kabal_widget.core import raster
from kabal_widget.core.picture import FELT
from kabal_widget.engine import klondike


def opened(data):
    return Image.open(io.BytesIO(data))


def frames_of(data):
    return [frame.convert("RGB") for frame in ImageSequence.Iterator(opened(data))]


def above_the_words(frame):
    return frame.crop((0, 0, frame.width, frame.height - 50))


def test_a_png_is_the_picture_at_a_scale(tmp_path):
    position = klondike.deal(1)
    position.export(tmp_path / "deal.PNG")
    image = Image.open(tmp_path / "deal.PNG")
    assert (image.format, image.width) == ("PNG", 2 * opened(position.to_png(scale=1)).width)
    assert "#{:02x}{:02x}{:02x}".format(*image.getpixel((10, 200))) == FELT
    assert position.to_png(four_colour=True) != position.to_png() == Klondike(1).to_png()


def test_a_labels_letters_are_drawn():
    pictures = set()
    for text in ("Trekk her", "Prøv den!"):
        game = Klondike(1)
        game.highlight(labels={"stock": text})
        pictures.add(game.to_png())
    assert len(pictures) == 2


@pytest.mark.parametrize("kind", [Klondike, FreeCell, Spider, Pyramid])
def test_a_gif_shows_each_steps_picture_at_the_players_speed(kind):
    game = kind(2)
    for _ in range(3):
        game.move(game.position.legal_moves()[-1])
    player = game.replay(speed=4)
    frames = [above_the_words(frame) for frame in frames_of(player.to_gif(scale=1))]
    assert [frame.info["duration"] for frame in frames] == [250, 250, 250, 2500]
    stills = []
    for player.step in range(4):
        still, drawn = Image.new("RGB", frames[0].size, FELT), opened(player.to_png(scale=1))
        still.paste(drawn, mask=drawn)
        stills.append(still)
    for step, frame in enumerate(frames):
        errors = [ImageChops.difference(frame.convert("RGB"), each).reduce(6) for each in stills]
        means = [sum(ImageStat.Stat(each).mean) / 3 for each in errors]
        assert means[step] == min(means) < 12


def test_a_gif_takes_a_range_and_has_each_moves_number_and_a_caption(tmp_path):
    player = Klondike(1).replay(["draw"] * 600)
    player.export(tmp_path / "part.gif", start=1, end=25, scale=1)
    frames = frames_of((tmp_path / "part.gif").read_bytes())
    assert len(frames) == 25
    # After a pass the table is as it was, so only the move's number differs.
    _, top, _, _ = ImageChops.difference(frames[0], frames[-1]).getbbox()
    assert top > above_the_words(frames[0]).height
    assert len({player.to_gif(end=0, caption=text) for text in (None, "", "Åses <spill>")}) == 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"start": 3}, "start must be a whole number from 0 to 2"),
        ({"start": 2, "end": 1}, "end must be a whole number from 2 to 2"),
        ({"caption": 7}, "caption must be a text"),
    ],
)
def test_a_bad_range_or_caption_is_named(options, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        Klondike(1).replay(["draw"] * 2).to_gif(**options)


def test_a_gif_of_no_moves_is_one_picture():
    assert opened(Klondike(1).replay().to_gif()).n_frames == 1


def test_what_would_take_too_much_memory_is_refused():
    with pytest.raises(ValueError, match="500 moves, not 501"):
        Klondike(1).replay(["draw"] * 501).to_gif()
    for scale in (0, 3, "2", float("nan")):
        with pytest.raises(ValueError, match=r"scale must be a number from 0\.1 to 2"):
            Klondike(1).replay().to_gif(scale=scale)


@pytest.mark.parametrize("library", ["resvg_py", "PIL.Image"])
def test_without_the_extra_the_error_gives_the_command(library, monkeypatch, tmp_path):
    raster._piece.cache_clear()
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(ImportError, match=r"trenger .*pip install pillow resvg-py"):
        Klondike(1, language="nb").replay().export(tmp_path / "line.gif")
    assert not (tmp_path / "line.gif").exists()
