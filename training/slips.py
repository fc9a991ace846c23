"""Gather what `--fix` knows of non-words: who has mended each, and who goes on using it."""

import re
from collections import Counter, defaultdict
from pathlib import Path

from rapidfuzz.distance import OSA

from gptad_lint.detectors.repair.slips import Slips
from training.counts import scowl_levels
from training.examples import Example

WORD = re.compile(r"(?<![\w'./-])[a-z]{2,30}(?![\w'/-])")
REAL, OBSCURE = range(81), range(81, 100)  # SCOWL's levels. The obscure words include many misspellings.


def fixes_needed(word: str, repair: str, is_obscure: bool) -> int:
    """How many projects must have made a fix. A short string is likelier to mean something to someone else, and so
    is one that only ends differently, as "dockerd" does."""
    ends_differently = word[:-1] == repair[: len(word) - 1] and word[-1] != word[-2] and repair[-1] != repair[-2]
    return 5 if len(word) <= 3 else 3 if len(word) == 4 or ends_differently or is_obscure else 1 + (len(word) == 5)


def scowl_words(scowl: Path, levels: range) -> set[str]:
    files = (file for file in scowl.iterdir() if int(file.suffix[1:]) in levels)
    return {word for file in files for word in WORD.findall(file.read_text("utf-8").lower())}


def gather(clean: list[Example], labelled: list[Example], scowl: Path) -> Slips:
    listed, real, obscure = scowl_levels(scowl).keys(), scowl_words(scowl, REAL), scowl_words(scowl, OBSCURE)
    users = Counter(
        word for word, _ in {(word, each.repo) for each in clean for word in WORD.findall(each.text.lower())}
    )
    fixers: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for each in labelled:
        for _, old, new in each.errors if each.source == "bad" else ():
            if len(old) == 1 and WORD.fullmatch(old[0]) and old[0] not in real:
                fixers[old[0]][" ".join(new)].add(each.repo)
    repairs = {}
    for word, by_repair in fixers.items():
        counts = Counter({repair: len(repos) for repair, repos in by_repair.items()})
        ((repair, count),) = counts.most_common(1)
        is_agreed = count >= max(0.75 * counts.total(), users[word] / min(count, 4))
        is_close = OSA.distance(word, repair) <= (1 if count == 1 and len(word) < 9 else 2 if count == 1 else 3)
        is_clipped = len(word) <= 5 and repair.startswith(word[:-1])  # as "creat" and "whos" are, on purpose
        is_usable = is_agreed and is_close and repair in real and not is_clipped
        if is_usable and count >= fixes_needed(word, repair, word in obscure):
            repairs[word] = repair
    disputed = {word for word, by_repair in fixers.items() if len(by_repair) > 2}
    shared = {word for word, count in users.items() if count > 1 + 2 * len(fixers.get(word, ()))}
    spared = (real | shared | disputed) - listed - repairs.keys()
    return Slips(repairs, "".join(f"\n{word}" for word in sorted(spared) if len(word) > 4) + "\n")
