import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kabal_widget import Lesson, progress
from kabal_widget.core.files import decode
from kabal_widget.readers.reading import read_game, read_line
from tests.readers.texts import BOARD, DEAL_1, error_of, start_of


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_file_in_any_usual_encoding(tmp_path, encoding):
    file = tmp_path / "min kabal"
    file.write_bytes(f"Fordeling én\n{BOARD}".replace("\n", "\r\n").encode(encoding))
    assert start_of(file) == start_of(str(file)) == start_of(file.read_bytes()) == DEAL_1


@settings(max_examples=300)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
@example("Move 7H→8S.")
@example("Bygg ess→konge, nå")
@example("Ã¸ â€™")
@example(BOARD.translate(str.maketrans("CDHS", "♣♦♥♠")))
def test_valid_utf_8_is_read_as_utf_8_and_a_byte_order_mark_is_obeyed(text):
    assert decode(text.encode()) == text
    for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
        assert decode(f"\ufeff{text}.".encode(encoding)) == f"{text}."


@pytest.mark.parametrize("text", ["Nå", "Blåbær – «så» … “søtt” for 5 €", "én"])
def test_anything_else_is_windows_1252(text):
    assert decode(text.encode("cp1252")) == text


def test_a_lessons_title_comes_back_from_the_pupils_file(tmp_path):
    (tmp_path / "a.toml").write_bytes(
        'version = 1\ntitle = "Ace→King"\ngame = "klondike"\n'
        '[[steps]]\ntext = "Move 7H→8S."\ncolumns = ["7H", "8S"]\nanswer = "7H 8S"'.encode()
    )
    course = Lesson.from_file(tmp_path / "a.toml", pupil="Ada")
    course.game.move("7H 8S")
    assert course.text == "Move 7H→8S."
    assert [(row["title"], row["solved"]) for row in progress("Ada").to_records()] == [
        ("Ace→King", 1)
    ]


def test_what_is_no_text_file_is_named_as_such(tmp_path):
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    assert "not a text file" in str(error_of(read_game, tmp_path / "picture.png"))
    assert "is a folder" in str(error_of(read_game, str(tmp_path)))
    for name in ("deal.txt", "my deal 1.board", "games/deal", r"C:\games\deal", "deal", "7H.txt"):
        assert "there is no file named" in str(error_of(read_game, name))
        assert "there is no file named" in str(error_of(read_line, name, DEAL_1))


def test_pasted_text_is_never_a_path(tmp_path):
    file = tmp_path / "deal.txt"
    file.write_text(BOARD + "6C c1")
    assert error_of(read_game, str(file), files=False).code == "formats.error.unknown"
    assert error_of(read_line, str(file), DEAL_1, files=False).code == "formats.error.unknown"


def test_utf_16_without_its_mark_is_refused_with_the_cure():
    assert "save it as UTF-8" in str(error_of(read_game, BOARD.encode("utf-16-be")))
