"""Build the lexicon from the SCOWL word lists and the training projects."""

import re
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from gptad_lint.core.text import units
from gptad_lint.detectors.repair.lexicon import LONGEST_WORD, UNLISTED, Entry, Lexicon, ngram_keys, pack_counts
from training.examples import Example, difference

WORD = re.compile(rf"[a-z]{{1,{LONGEST_WORD}}}('[a-z]+)?")
RAREST_LEVEL = 70


def scowl_levels(folder: Path) -> dict[str, int]:
    """American, British, Canadian and Australian spellings alike, without the seldom-used variants."""
    levels: dict[str, int] = {}
    for file in sorted(folder.iterdir()):
        level = int(file.suffix[1:])
        if level <= RAREST_LEVEL and not re.match("special|variant_[23]|.*_variant_2", file.name):
            # A name or an abbreviation is a word, but not one to suggest.
            level = level if re.search("words|contractions", file.name) else max(level, 50)
            for word in file.read_text("utf-8").lower().split():
                if WORD.fullmatch(word) and (not word.endswith("'s") or "contractions" in file.name):
                    levels[word] = min(level, levels.get(word, UNLISTED))
    return levels | {"i": 10, "it's": 10, "let's": 10, "who's": 10}


class Counts:
    """Counts by project, so that a training sentence can be described by a lexicon that never saw its project."""

    def __init__(self, clean: list[Example], labelled: list[Example], scowl: Path) -> None:
        self.levels = scowl_levels(scowl)
        self.words: dict[str, set[str]] = defaultdict(set)
        keys = defaultdict(list)
        for each in clean:
            tokens = [unit.text.lower() for unit in units(each.text)]
            self.words[each.repo].update(filter(WORD.fullmatch, tokens))
            keys[each.repo].append(ngram_keys(tokens))
        self.projects = Counter(word for words in self.words.values() for word in words)
        stacked = {repo: np.concatenate(parts, 1) for repo, parts in keys.items()}
        everything = np.concatenate(list(stacked.values()), 1)
        self.keys, self.totals = np.unique(everything, return_counts=True)
        self.least = np.where(np.isin(self.keys, everything[:2]), 1, 2)  # trigrams seen once are left out
        self.ngrams = {repo: np.unique(found, return_counts=True) for repo, found in stacked.items()}
        self.swaps: dict[tuple[str, str], set[str]] = defaultdict(set)
        for each in labelled:
            for fixed in each.fixes:
                _, old, new = difference(each.text, fixed)
                if len(old) == len(new) == 1 and WORD.fullmatch(old[0]) and WORD.fullmatch(new[0]):
                    self.swaps[old[0], new[0]].add(each.repo)

    def lexicon(self, without: str = "") -> Lexicon:
        projects = self.projects - Counter(self.words.get(without, ()))
        entries = {
            word: Entry(self.levels.get(word, UNLISTED), projects[word])
            for word in sorted(self.levels.keys() | projects.keys())
        }
        swaps: dict[str, dict[str, int]] = {}
        for (wrong, right), repos in sorted(self.swaps.items()):
            if count := len(repos - {without}):
                swaps.setdefault(wrong, {})[right] = count
        totals = self.totals.copy()
        if without in self.ngrams:
            keys, counts = self.ngrams[without]
            totals[self.keys.searchsorted(keys)] -= counts
        kept = totals >= self.least
        return Lexicon(entries, swaps, self.keys[kept], pack_counts(totals[kept]))
