"""Build the lexicon from SCOWL and the training projects."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gptad_lint.core.dictionary import UNLISTED, Entry
from gptad_lint.detectors.repair.lexicon import Lexicon, ngram_keys, pack_counts
from training.examples import Example, words_of
from training.tables import casings, scowl
from training.tables.scowl import WORD

ALSO_REGIONAL = re.compile(r"practis\w+|\w+wards")  # though SCOWL gives them to all dialects


class GroupCounts(NamedTuple):
    """Of one group of projects."""

    words: Counter[str]  # how many projects use each
    fixes: Counter[tuple[str, str]]  # and how many have put the second word in the place of the first
    keys: np.ndarray  # of n-grams
    uses: np.ndarray
    projects: np.ndarray
    casings: casings.Votes


def count(clean: list[Example], labelled: Iterable[Example]) -> GroupCounts:
    words: dict[str, set[str]] = defaultdict(set)
    keys = defaultdict(list)
    for each in clean:
        tokens = words_of(each.text)
        words[each.repo].update(tokens)
        keys[each.repo].append(ngram_keys(tokens).ravel())
    by_project = [np.concatenate(parts) for parts in keys.values()]
    _, uses = np.unique(np.concatenate(by_project), return_counts=True)
    found, projects = np.unique(np.concatenate([np.unique(each) for each in by_project]), return_counts=True)
    made = {(each.repo, " ".join(error.old), " ".join(error.new)) for each in labelled for error in each.errors}
    fixes = Counter((old, new) for _, old, new in made if WORD.fullmatch(old) and WORD.fullmatch(new))
    used = Counter(word for own in words.values() for word in own if WORD.fullmatch(word))
    return GroupCounts(used, fixes, found, uses.astype(np.int32), projects.astype(np.int32), casings.votes_of(clean))


class Lexicons:
    """The lexicon of all the groups, or of all but one."""

    def __init__(self, groups: list[GroupCounts], scowl_folder: Path, fewest_projects: int) -> None:
        self.groups, self.levels, self.fewest_projects = groups, scowl.levels(scowl_folder), fewest_projects
        regional = scowl.of_some_dialects(scowl_folder) & self.levels.keys()
        regional.update(filter(ALSO_REGIONAL.fullmatch, self.levels))
        self.regional = "".join(f"\n{word}" for word in sorted(regional)) + "\n"
        keys, places = np.unique(np.concatenate([each.keys for each in groups]), return_inverse=True)
        uses = np.bincount(places, np.concatenate([each.uses for each in groups]))
        projects = np.bincount(places, np.concatenate([each.projects for each in groups]))
        kept = projects >= fewest_projects
        words, fixes = sum((each.words for each in groups), Counter()), sum((each.fixes for each in groups), Counter())
        self.total = GroupCounts(words, fixes, keys[kept], uses[kept], projects[kept], {})

    def without(self, group: int | None) -> Lexicon:
        words, fixes, keys, uses, projects, _ = self.total
        if group is not None:
            own = self.groups[group]
            places = own.keys[:-1].searchsorted(keys)
            is_own = own.keys[places] == keys
            words, fixes = words - own.words, fixes - own.fixes
            uses = uses - np.where(is_own, own.uses[places], 0)
            projects = projects - np.where(is_own, own.projects[places], 0)
        known = self.levels.keys() | {word for word, users in words.items() if users > 1}
        entries = {word: Entry(self.levels.get(word, UNLISTED), words[word]) for word in sorted(known)}
        observed_fixes: dict[str, dict[str, int]] = {}
        for (wrong, right), fixers in sorted(fixes.items()):
            observed_fixes.setdefault(wrong, {})[right] = fixers
        kept = projects >= self.fewest_projects
        votes = (each.casings for number, each in enumerate(self.groups) if number != group)
        cased = casings.table(votes, self.fewest_projects - 1)  # a name gives away less than a phrase does
        return Lexicon(entries, self.regional, observed_fixes, keys[kept], pack_counts(uses[kept]), cased)
