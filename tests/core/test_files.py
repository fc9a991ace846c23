import pytest

from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.files import decode


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ("it’s “own”".encode() + b" \xa9", "it’s “own” ©"),
        ("it’s café".encode("cp1252"), "it’s café"),
        ("it’s".encode("utf-8-sig") + b" \x93so\x94", "it’s “so”"),
    ],
)
def test_stray_bytes_do_not_change_how_the_rest_is_read(data, text):
    assert decode(data).text == text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("it’s\n".encode() + b"caf\xe9 au lait", "is in UTF-8, but line 2 is not"),
        ("a\nb".encode("utf-16") + b"\x00\xd8", "is in UTF-16LE, but line 2 is not"),
        ("žluťoučký".encode("cp1250"), "is not in UTF-8, Windows-1252"),
        ("plain".encode("utf-16-le"), "is binary"),
    ],
)
def test_no_other_encoding_is_guessed(data, message):
    with pytest.raises(UncheckableError, match=message):
        decode(data)
