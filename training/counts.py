"""Build the lexicon from the SCOWL word lists and the training projects."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gptad_lint.detectors.repair.lexicon import LONGEST_WORD, UNLISTED, Entry, Lexicon, ngram_keys, pack_counts
from training.examples import Example, phrase

WORD = re.compile(rf"[a-z]{{1,{LONGEST_WORD}}}('[a-z]+)?")
RAREST_LEVEL = 70
ALSO_REGIONAL = re.compile(r"practis\w+|\w+wards")  # though SCOWL gives them to all dialects
FEWEST_PROJECTS = 4  # that must use an n-gram for it to be kept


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


class Counts(NamedTuple):
    """Of one group of projects."""

    words: Counter[str]  # how many projects use each
    swaps: Counter[tuple[str, str]]  # and how many have put the second word in the place of the first
    keys: np.ndarray  # of n-grams
    uses: np.ndarray
    projects: np.ndarray


def count(clean: Iterable[Example], labelled: Iterable[Example]) -> Counts:
    words: dict[str, set[str]] = defaultdict(set)
    keys = defaultdict(list)
    for each in clean:
        tokens = phrase(each.text)
        words[each.repo].update(tokens)
        keys[each.repo].append(ngram_keys(tokens).ravel())
    by_project = [np.concatenate(parts) for parts in keys.values()]
    _, uses = np.unique(np.concatenate(by_project), return_counts=True)
    found, projects = np.unique(np.concatenate([np.unique(each) for each in by_project]), return_counts=True)
    fixes = {(each.repo, " ".join(old), " ".join(new)) for each in labelled for _, old, new in each.errors}
    swaps = Counter((old, new) for _, old, new in fixes if WORD.fullmatch(old) and WORD.fullmatch(new))
    used = Counter(word for own in words.values() for word in own if WORD.fullmatch(word))
    return Counts(used, swaps, found, uses.astype(np.int32), projects.astype(np.int32))


class Lexicons:
    """The lexicon of all the groups, or of all but one."""

    def __init__(self, groups: list[Counts], scowl: Path) -> None:
        self.groups, self.levels = groups, scowl_levels(scowl)
        files = (file for file in scowl.glob("*-words.*") if not file.name.startswith("english"))
        regional = {word for file in files for word in file.read_text("utf-8").split()} & self.levels.keys()
        regional.update(filter(ALSO_REGIONAL.fullmatch, self.levels))
        self.regional = "".join(f"\n{word}" for word in sorted(regional)) + "\n"
        keys, places = np.unique(np.concatenate([each.keys for each in groups]), return_inverse=True)
        uses = np.bincount(places, np.concatenate([each.uses for each in groups]))
        projects = np.bincount(places, np.concatenate([each.projects for each in groups]))
        kept = projects >= FEWEST_PROJECTS
        words, swaps = sum((each.words for each in groups), Counter()), sum((each.swaps for each in groups), Counter())
        self.all = Counts(words, swaps, keys[kept], uses[kept], projects[kept])

    def without(self, group: int | None) -> Lexicon:
        words, fixes, keys, uses, projects = self.all
        if group is not None:
            own = self.groups[group]
            places = own.keys[:-1].searchsorted(keys)
            is_own = own.keys[places] == keys
            words, fixes = words - own.words, fixes - own.swaps
            uses, projects = uses - is_own * own.uses[places], projects - is_own * own.projects[places]
        known = self.levels.keys() | {word for word, users in words.items() if users > 1}
        entries = {word: Entry(self.levels.get(word, UNLISTED), words[word]) for word in sorted(known)}
        swaps: dict[str, dict[str, int]] = {}
        for (wrong, right), fixers in sorted(fixes.items()):
            swaps.setdefault(wrong, {})[right] = fixers
        kept = projects >= FEWEST_PROJECTS
        return Lexicon(entries, self.regional, swaps, keys[kept], pack_counts(uses[kept]))
