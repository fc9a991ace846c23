"""Read SCOWL's word lists. Each file is named for a dialect, a sort of word and a level: `british-words.35`."""

import re
from pathlib import Path

from gptad_lint.core.dictionary import UNLISTED
from gptad_lint.detectors.repair.lexicon import LONGEST_WORD

WORD = re.compile(rf"[a-z]{{1,{LONGEST_WORD}}}('[a-z]+)?")
RAREST_LEVEL = 70  # that the lexicon lists. Beyond it, many entries are common misspellings.
NAME_LEVEL = 50  # at least. A name or an abbreviation is a word, but not one to suggest.
SELDOM_USED = re.compile("special|variant_[23]|.*_variant_2")
ALWAYS_COMMON = dict.fromkeys(("i", "it's", "let's", "who's"), 10)  # SCOWL has them among names or possessives


def level_of(file: Path) -> int:
    return int(file.suffix.removeprefix("."))


def levels(folder: Path) -> dict[str, int]:
    """American, British, Canadian and Australian spellings alike, without the seldom-used variants."""
    found: dict[str, int] = {}
    for file in sorted(folder.iterdir()):
        if level_of(file) > RAREST_LEVEL or SELDOM_USED.match(file.name):
            continue
        level = level_of(file) if re.search("words|contractions", file.name) else max(level_of(file), NAME_LEVEL)
        for word in file.read_text("utf-8").lower().split():
            if WORD.fullmatch(word) and (not word.endswith("'s") or "contractions" in file.name):
                found[word] = min(level, found.get(word, UNLISTED))
    return found | ALWAYS_COMMON


def of_some_dialects(folder: Path) -> set[str]:
    files = (file for file in folder.glob("*-words.*") if not file.name.startswith("english"))
    return {word for file in files for word in file.read_text("utf-8").split()}
