"""Names that look like common nouns, such as "service catalog", and that a project writes with no article."""

import re
from collections import Counter
from collections.abc import Callable

# A noun after one of the prepositions has no article. "To" is left out, since a verb may follow it.
PREPOSITIONS = b"about by for from in into of on through via with without".split()
ARTICLES = b"a an the".split()
# Words that end a noun phrase.
OTHER_SMALL_WORDS = b"""and are as at but can could does has have if is may must or should so that then to was
    when which will would you""".split()
SMALL_WORD = rb"(?:%b)\b" % b"|".join(PREPOSITIONS + ARTICLES + OTHER_SMALL_WORDS)
WORD = rb"(?!%b)[a-z]{2,25}+" % SMALL_WORD
NAME = rb"(%b(?:\s%b)?)(?=[.,;:!?)](?:\s|\Z)|\s%b|\n\n|\Z)" % (WORD, WORD, SMALL_WORD)
USE = re.compile(rb"\b(?:(%b)|%b)\s(?=%b)" % (b"|".join(ARTICLES), b"|".join(PREPOSITIONS), NAME))
FEWEST_BARE = 5  # times elsewhere in the project
MOSTLY = 4  # times as often as with an article


def terms(name: str) -> tuple[str, str]:
    """By which the project's index knows its uses with no article, and those with one."""
    return f"of {name}", f"the {name}"


def count(page: bytes) -> Counter[bytes]:
    """The terms of a page."""
    uses = USE.findall(page.lower().replace(b"\r\n", b"\n"))
    return Counter(b" ".join([b"the" if article else b"of", *name.split()]) for article, name in uses)


def name_at(sentence: str, start: int) -> str:
    """The whole noun phrase that starts there, if it is short enough for a name."""
    found = re.match(NAME, sentence[start : start + 80].lstrip().lower().encode("ascii", "replace"))
    return found[1].decode() if found else ""


def needs_no_article(name: str, uses: Callable[[str], int]) -> bool:
    bare, with_article = map(uses, terms(name))
    return bare >= max(FEWEST_BARE, MOSTLY * with_article)
