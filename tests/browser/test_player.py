import pytest
from playwright.sync_api import expect

from kabal_widget import FreeCell
from tests.browser.lab import WIDE, open_page
from tests.browser.table import Table
from tests.replays import DEAL_1, MARKUP

REPLAY = f"player = FreeCell(1).replay({DEAL_1.read_text()!r}, notes={{2: {MARKUP!r}}})"


@pytest.fixture(scope="module")
def line():
    return FreeCell(1).replay(DEAL_1).positions


def test_the_title_and_the_play_button_fit_a_low_window(lab):
    lab.page.set_viewport_size({"width": 1366, "height": 640})
    try:
        for ending in ("", ".compare(['9C c1'])"):
            lab.run(f"FreeCell(1).replay(['6S c1']){ending}")
            top = lab.page.locator(".kabal").first.bounding_box()["y"]
            play = lab.page.locator(".kabal [data-action=play]").bounding_box()
            room = lab.page.locator(".jp-WindowedPanel-outer").bounding_box()
            assert play["y"] + play["height"] - top < room["height"]
    finally:
        lab.page.set_viewport_size(WIDE)


@pytest.mark.usefixtures("slow_connection")
def test_buttons_keys_list_and_chart_all_step(lab, line, accessible):
    lab.run(REPLAY + "; player", "kept = 1")
    lab.press("next")
    lab.table.expect(line[1])
    expect(lab.page.locator(".kabal-arrows path")).to_have_count(1)
    lab.table.root.click()
    lab.table.keys("PageDown", "ArrowLeft", "d", "d")
    lab.expect("player.step", 10)
    assert len(lab.cells()) == 2
    lab.page.locator(".kabal-player-list [data-step='2']").click()
    expect(lab.page.locator(".kabal-player-note")).to_have_text(MARKUP)
    accessible()
    plots = lab.page.locator(".kabal-player-plots")
    plots.click(position={"x": plots.bounding_box()["width"] * 40 / (len(line) - 1), "y": 9})
    lab.table.expect(line[40])
    lab.execute("for step in [*range(100)] * 60: player.step = step")
    lab.table.expect(line[99])


def test_it_plays_to_the_end_while_the_kernel_is_busy(lab, line):
    lab.run(REPLAY + "; player.step = len(player.moves) - 6; player.speed = 16; player")
    with lab.busy_kernel():
        lab.press("play")
        lab.table.expect(line[-1])
    lab.expect("player.position.is_won and not player._playing")


@pytest.mark.parametrize("link", ["link", "jslink"])
@pytest.mark.usefixtures("slow_connection")
def test_a_linked_slider_and_the_player_move_each_other(lab, line, link):
    lab.run(
        f"import ipywidgets as w; {REPLAY}; slider = w.IntSlider(max=len(player.moves))\n"
        f"w.{link}((player, 'step'), (slider, 'value')); w.VBox([slider, player])"
    )
    lab.press("next")
    lab.expect("slider.value", 1)
    lab.page.locator(".widget-slider .noUi-handle").press("ArrowRight")
    lab.table.expect(line[2])
    lab.expect("player.step", 2)


@pytest.mark.usefixtures("slow_connection")
def test_unfold_take_over_and_back(lab, line):
    lab.run(REPLAY + "; player.step = 30; player")
    lab.press("unfold")
    expect(lab.page.locator("[data-action='unfold']")).to_have_attribute("aria-pressed", "true")
    counter = "{} / {}".format(*lab.value("(player.step, len(player.moves))"))
    expect(lab.page.locator(".kabal-player-counter")).to_have_text(counter)
    lab.press("first")
    lab.press("take_over")
    expect(lab.page.locator(".kabal-board")).to_be_visible()
    lab.table.drag("6S", "c4")
    lab.expect("[str(move) for move in player.on_show.moves]", ["6S c4"])
    lab.press("back")
    lab.press("cancel")
    assert lab.value("len(player.on_show.moves)") == 1
    lab.press("back")
    lab.press("confirm")
    lab.table.expect(line[0])


@pytest.mark.usefixtures("slow_connection")
def test_a_comparison_shows_where_a_line_parts_and_breaks(lab, line, accessible):
    lab.set_dark(True)
    lab.run(REPLAY + "; player.compare([*player.moves[:12], 'KS t1'], strict=False)")
    lab.press("last")
    lab.table.expect(line[-1])
    Table(lab.page, 1).expect(line[12])
    lab.press("parting")
    lab.table.expect(line[12])
    expect(lab.page.locator(".kabal-player-caption").last).to_contain_text("KS t1: The king")
    accessible()
    lab.press("export")
    with lab.page.expect_download() as download:
        lab.press("export_html")
    assert download.value.suggested_filename == "freecell-deal-1-comparison.html"


def test_it_fits_a_phone_and_keeps_its_height(lab, line):
    lab.set_width(360)
    lab.run(REPLAY + "; player.language = 'nb'; player")
    panel = lab.page.locator(".kabal-player")
    height = panel.bounding_box()["height"]
    for step in (2, len(line) - 1):
        lab.execute(f"player.step = {step}")
        lab.table.expect(line[step])
        assert panel.bounding_box()["height"] == height
        assert panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth")


@pytest.mark.parametrize(
    ("cell", "buttons", "name", "made_by"),
    [
        ("FreeCell(1).replay(['6S c1'])", ["export"], "freecell-deal-1.gif", "to_gif()"),
        ("FreeCell(1)", ["export"], "freecell-deal-1.png", "to_png()"),
        (
            "SearchTree(FreeCell(1).position)",
            ["export"],
            "freecell-search-tree.svg",
            "to_svg().encode()",
        ),
    ],
    ids=["player", "board", "tree"],
)
def test_a_figure_is_downloaded(lab, accessible, cell, buttons, name, made_by):
    lab.run(f"shown = {cell}; shown")
    for action in buttons:
        lab.press(action)
    accessible()
    with lab.page.expect_download() as download:
        lab.press(f"export_{name[-3:]}")
    assert download.value.suggested_filename == name
    assert download.value.path().read_bytes() == lab.value(f"shown.{made_by}")


def test_the_exported_page_plays_alone(lab, browser, line, accessible, tmp_path):
    lab.run(REPLAY + "; player.step = 2; player")
    lab.press("export")
    accessible()
    with lab.page.expect_download() as download:
        lab.press("export_html")
    assert download.value.suggested_filename == "freecell-deal-1.html"
    download.value.save_as(tmp_path / "line.html")
    with open_page(browser, offline=True) as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url.partition(":")[0]))
        page.goto((tmp_path / "line.html").as_uri())
        expect(page.locator(".kabal-player-note")).to_have_text(MARKUP)
        expect(page.locator("[data-action='take_over']")).to_be_hidden()
        Table(page).keys("End", "ArrowLeft", "ArrowLeft", "Space")
        expect(page.locator("[data-action='pause']")).to_be_visible()
        Table(page).expect(line[-1])
        assert set(requests) <= {"file", "blob"}


@pytest.mark.parametrize("step", [0, 50])
def test_a_step_set_in_python_outlasts_earlier_clicks_that_reach_it_later(lab, line, step):
    lab.run(REPLAY + "; player")
    with lab.busy_kernel(f"wait(); player.step = {step}"):
        for _ in range(3):
            lab.press("next")
        lab.table.expect(line[3])
        lab.page.select_option(".kabal-player select", "8")
    lab.expect("player.speed", 8)
    assert lab.value("player.step") == step
    lab.table.expect(line[step])
    lab.press("next")
    lab.expect("player.step", step + 1)


def test_a_step_set_in_python_holds_while_it_plays_fast(lab):
    lab.run("player = FreeCell(1).replay(['6S c1', *['6S c2', '6S c1'] * 2000], speed=16); player")
    lab.press("play")
    lab.expect("player.step > 4")
    lab.execute("player.step = 3000")
    lab.expect("player.step > 3008")


def test_page_down_on_the_slider_goes_forward(lab):
    lab.run(REPLAY + "; player.step = 20; player")
    lab.page.locator(".kabal-player input[type=range]").press("PageDown")
    lab.expect("player.step", 30)


def test_the_export_dialog_takes_a_gifs_range_and_caption(lab):
    lab.run(REPLAY + "; player")
    lab.press("export")
    for label, text in {"From move": "5", "To move": "4", "Caption": "Åpningen"}.items():
        lab.page.get_by_label(label).fill(text)
    lab.press("export_gif")
    expect(lab.page.get_by_role("dialog")).to_contain_text("from 5 to")
    lab.page.get_by_label("To move").fill("7")
    with lab.page.expect_download() as download:
        lab.press("export_gif")
    made = lab.value("player.to_gif(start=5, end=7, caption='Åpningen')")
    assert download.value.path().read_bytes() == made
