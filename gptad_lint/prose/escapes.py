"""The escapes of Python, JSON, YAML and TOML. Decoding keeps each character's place."""

import re
import unicodedata

from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.prose.mapped import Mapped

ESCAPE = re.compile(
    r"""\\(?:u(?P<high>d[89ab]\w\w)\\u(?P<low>d[c-f]\w\w)|(?P<hex>x[\da-f]{2}|(?-i:u)[\da-f]{4}|(?-i:U)[\da-f]{8})
          |(?-i:N)\{(?P<name>[^}]*)\}|(?P<octal>[0-7]{1,3})|(?P<other>(?-i:[abfnrtv\\'"/]|\ ?\n)))""",
    re.VERBOSE | re.IGNORECASE,
)
SIMPLE = {"n": "\n", "t": "\t", "r": "", "\n": "", " \n": "", "a": " ", "b": " ", "f": " ", "v": " "}


def character(escape: re.Match[str]) -> str:
    if other := escape["other"]:
        return SIMPLE.get(other, other)
    try:
        if escape["name"]:
            return unicodedata.lookup(escape["name"])
        if escape["high"]:
            return bytes.fromhex(escape["high"] + escape["low"]).decode("utf-16-be")
        found = chr(int(escape["octal"], 8) if escape["octal"] else int(escape["hex"][1:], 16))
    except (KeyError, ValueError, OverflowError, TypeError):
        return PLACEHOLDER
    return {"Cs": PLACEHOLDER, "Zs": " "}.get(unicodedata.category(found), found.replace("\0", " ").replace("\r", ""))


def unescaped(text: Mapped) -> Mapped:
    return text.cut((*match.span(), character(match)) for match in ESCAPE.finditer(text.text))


def with_backslashes(quote: str, text: str) -> str:
    """For a string that ends at `quote`. Three quotes in a row do not come up in prose."""
    return text.replace("\\", "\\\\").replace(quote, "\\" + quote)


def with_doubled(quote: str, text: str) -> str:
    """For YAML's single quotes, and for CSV."""
    return text.replace(quote, 2 * quote)
