"""Words that no dictionary has, but that are well made from some that it does."""

import re
from collections.abc import Callable
from typing import NamedTuple

PREFIX = re.compile(r"un|re|de|pre|non|sub|multi|auto|mis|over|under|inter|co|meta|post|super|micro|hyper|bi|semi|anti")
SUFFIX = re.compile(r"(able|ability|ness|ers?|ors?|less|ful|ish|ly|ize[sd]?|ization|ify|ified|wise|ing|ed|s|y|like)$")


class Formation(NamedTuple):
    """The ways in which a word could have been coined."""

    has_prefix: bool = False
    has_suffix: bool = False
    is_compound: bool = False

    @property
    def has_affix(self) -> bool:
        return self.has_prefix or self.has_suffix


def formation(word: str, is_word: Callable[[str], bool]) -> Formation:
    prefix, suffix = PREFIX.match(word), SUFFIX.search(word)
    stems = [word[: suffix.start()] + ending for ending in ("", "e")] if suffix else []
    return Formation(
        has_prefix=bool(prefix and is_word(word[prefix.end() :])),
        has_suffix=any(len(stem) > 2 and is_word(stem) for stem in stems),
        is_compound=any(is_word(word[:at]) and is_word(word[at:]) for at in range(3, len(word) - 2)),
    )


def coined_from(word: str, is_word: Callable[[str], bool]) -> str:
    """The stem of a well-formed coinage such as "stemmer" or "slugification", if this is one."""
    match = re.fullmatch(r"(\w{4,}?)(ers?|able|ification|ness)", word)
    stems = [match[1], re.sub(r"(.)\1$", r"\1", match[1])] if match else []
    return next((stem for stem in stems if len(stem) > 3 and is_word(stem)), "")
