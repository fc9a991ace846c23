"""Gather what `--fix` knows of non-words: who has mended each, and who goes on using it."""

import re
from collections import Counter, defaultdict
from pathlib import Path

from rapidfuzz.distance import OSA

from gptad_lint.detectors.repair.misspellings import Misspellings
from training.examples import Example
from training.tables import scowl

WORD = re.compile(r"(?<![\w'./-])[a-z]{2,30}(?![\w'/-])")
REAL, OBSCURE = range(81), range(81, 100)  # SCOWL's levels. The obscure words include many misspellings.
AGREEMENT = 0.75  # of the projects that mended a word, the share that must have chosen one repair
MOST_USERS_PER_FIXER = 4  # more projects than this keep a word for each that mends it, and it may be meant
SHORTEST_SPARED = 5  # letters. A shorter word is fixed only if it is a known misspelling, so it needs no sparing.
Fixers = dict[str, dict[str, set[str]]]  # for each non-word and each of its repairs, the projects that made that


def fixes_needed(word: str, repair: str, is_obscure: bool) -> int:
    """How many projects must have made a fix.

    A short string is likelier to mean something to someone else. So is one that only ends differently, like "dockerd".
    """
    ends_differently = word[:-1] == repair[: len(word) - 1] and word[-1] != word[-2] and repair[-1] != repair[-2]
    if len(word) <= 3:
        return 5
    if len(word) == 4 or ends_differently or is_obscure:
        return 3
    return 2 if len(word) == 5 else 1


def furthest_repair(word: str, fixers: int) -> int:
    """In edits. One project alone may have been rewording, unless a long word is nearly unchanged."""
    if fixers > 1:
        return 3
    return 1 if len(word) < 9 else 2


def scowl_words(folder: Path, levels: range) -> set[str]:
    files = (file for file in folder.iterdir() if scowl.level_of(file) in levels)
    return {word for file in files for word in WORD.findall(file.read_text("utf-8").lower())}


def agreed_repairs(fixers: Fixers, users: Counter[str], real: set[str], obscure: set[str]) -> dict[str, str]:
    repairs = {}
    for word, by_repair in fixers.items():
        counts = Counter({repair: len(repos) for repair, repos in by_repair.items()})
        ((repair, count),) = counts.most_common(1)
        is_agreed = count >= AGREEMENT * counts.total() and users[word] <= count * min(count, MOST_USERS_PER_FIXER)
        is_close = OSA.distance(word, repair) <= furthest_repair(word, count)
        is_clipped = len(word) <= 5 and repair.startswith(word[:-1])  # as "creat" and "whos" are, on purpose
        is_usable = is_agreed and is_close and repair in real and not is_clipped
        if is_usable and count >= fixes_needed(word, repair, word in obscure):
            repairs[word] = repair
    return repairs


def gather(clean: list[Example], labelled: list[Example], scowl_folder: Path) -> Misspellings:
    real, obscure = scowl_words(scowl_folder, REAL), scowl_words(scowl_folder, OBSCURE)
    uses = {(word, each.repo) for each in clean for word in WORD.findall(each.text.lower())}
    users = Counter(word for word, _ in uses)
    fixers: Fixers = defaultdict(lambda: defaultdict(set))
    for each in (each for each in labelled if each.origin == "bad"):
        for _, old, new in each.errors:
            if len(old) == 1 and WORD.fullmatch(old[0]) and old[0] not in real:
                fixers[old[0]][" ".join(new)].add(each.repo)
    repairs = agreed_repairs(fixers, users, real, obscure)
    disputed = {word for word, by_repair in fixers.items() if len(by_repair) > 2}
    shared = {word for word, count in users.items() if count > 1 + 2 * len(fixers.get(word, ()))}
    spared = (real | shared | disputed) - scowl.levels(scowl_folder).keys() - repairs.keys()
    return Misspellings(repairs, "".join(f"\n{word}" for word in sorted(spared) if len(word) >= SHORTEST_SPARED) + "\n")
