import pytest

from kabal_widget.readers.files import decode
from kabal_widget.readers.reading import read_game, read_line
from tests.readers.texts import BOARD, DEAL_1, error_of, start_of


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_in_any_usual_encoding(tmp_path, encoding):
    file = tmp_path / "min kabal"
    file.write_bytes(f"Fordeling én\n{BOARD}".replace("\n", "\r\n").encode(encoding))
    assert start_of(file) == start_of(str(file)) == start_of(file.read_bytes()) == DEAL_1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "text", ["6♠ → c1", "Øving\n6♠ → c1", BOARD.translate(str.maketrans("CDHS", "♣♦♥♠"))]
)
def test_a_text_that_is_short_or_rich_in_symbols(text, encoding):
    assert decode(text.encode(encoding)) == text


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


@pytest.mark.parametrize(
    "data",
    [
        "Kløver på bordet\n".encode() + b"# \xe5\n",
        *("Kløver på bordet\n".encode(page) for page in ("cp850", "cp865", "mac_roman")),
        "Første øvelse\n".encode("cp850"),
        "Nå\n".encode("mac_roman"),
        "6♠ c1\n".encode() + b"# \xe5\n",
    ],
    ids=["a stray byte", "cp850", "cp865", "mac_roman", "a capital", "two letters", "a suit"],
)
def test_letters_that_would_be_garbled_are_refused(data):
    assert "save it as UTF-8" in str(error_of(read_game, data + BOARD.encode()))
