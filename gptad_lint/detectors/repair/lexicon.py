"""What is known of English words and of their use in documentation."""

import zlib
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from pathlib import Path

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA
from safetensors.numpy import load_file, save

from gptad_lint.core import dictionary
from gptad_lint.core.dictionary import UNLISTED, UNSEEN, Entry
from gptad_lint.detectors.english.casings import Casings
from gptad_lint.detectors.english.inflection import bases, inflect, other_forms
from gptad_lint.detectors.english.regional import look_like_variants

# SCOWL's levels run from 10, the commonest words, to 95. Above `RARE`, its lists have many slips of common words.
EVERYDAY, COMMON, RARE = 20, 35, 60
ESTABLISHED = 5  # a word that this many projects use is no one's private jargon
LONGEST_WORD = 30
LETTERS = ["", *"abcdefghijklmnopqrstuvwxyz'"]
MIX, MASK = 0x9E3779B97F4A7C15, 2**64 - 1  # for Fibonacci hashing
START, END = 1, 2  # stand for the edges of a sentence, among the hashes of its words
COUNT_STEPS = 16  # a log count is kept in a byte, in steps of one over this
SHORT_WORD, LONG_WORD = 4, 9  # letters. A short word is two edits from too many others, and a long one from few.
STEM = 4  # letters


def ngram_keys(tokens: Sequence[str]) -> np.ndarray:
    """Hashes of the 1-, 2- and 3-grams that end at each token and at two end marks: (3, tokens + 2)."""
    ids = [START, START, *(zlib.crc32(token.lower().encode(errors="replace")) for token in tokens), END, END]
    keys: list[int] = []
    for first, second, third in zip(ids, ids[1:], ids[2:], strict=False):  # on so few, plain integers beat numpy
        one = (third + 1) * MIX & MASK
        two = ((one >> 7) + second) * MIX & MASK
        keys += one >> 32, two >> 32, (((two >> 7) + first) * MIX & MASK) >> 32
    return np.array(keys, np.uint32).reshape(-1, 3).T


def within(word: str, others: list[str], reach: int) -> list[tuple[str, int]]:
    found = process.extract(word, others, scorer=OSA.distance, score_cutoff=reach, limit=None)
    return [(other, int(distance)) for other, distance, _ in found if distance]


def pack_counts(counts: np.ndarray) -> np.ndarray:
    return np.round(np.log1p(counts) * COUNT_STEPS).astype(np.uint8)


class Lexicon:
    def __init__(
        self,
        entries: dict[str, Entry],
        regional: str,
        observed_fixes: dict[str, dict[str, int]],
        keys: np.ndarray,
        counts: np.ndarray,
        casings: Casings,
    ) -> None:
        self.entries = entries
        self.regional = regional  # the spellings that not all dialects have, each between line feeds
        self.observed_fixes = observed_fixes  # wrong word -> right word -> how many projects made that fix
        self.keys, self.counts, self.casings = keys, counts, casings
        remember = lru_cache(maxsize=20_000)
        self.near, self.slips_of = remember(self.find_near), remember(self.find_slips)
        self.forms = remember(lambda word: other_forms(word, self.is_usual))

    @classmethod
    def load(cls, folder: Path) -> "Lexicon":
        entries = dictionary.entries(folder)
        observed_fixes: dict[str, dict[str, int]] = {}
        for line in (folder / "observed_fixes.txt").read_text("utf-8").splitlines():
            wrong, right, count = line.split()
            observed_fixes.setdefault(wrong, {})[right] = int(count)
        ngrams = load_file(folder / "ngrams.safetensors")
        regional = (folder / "regional.txt").read_text("utf-8")
        return cls(entries, regional, observed_fixes, ngrams["keys"], ngrams["counts"], Casings.load(folder))

    def save(self, folder: Path) -> None:
        groups: dict[Entry, list[str]] = {}
        for word, entry in sorted(self.entries.items()):
            groups.setdefault(entry, []).append(word)
        lines = [f"{level} {projects} {' '.join(words)}\n" for (level, projects), words in sorted(groups.items())]
        (folder / "words.txt").write_text("".join(lines), "utf-8")
        lines = [
            f"{wrong} {right} {n}\n" for wrong, rights in self.observed_fixes.items() for right, n in rights.items()
        ]
        (folder / "regional.txt").write_text(self.regional, "utf-8")
        (folder / "observed_fixes.txt").write_text("".join(sorted(lines)), "utf-8")
        (folder / "ngrams.safetensors").write_bytes(save({"keys": self.keys, "counts": self.counts}))
        self.casings.save(folder)

    def entry(self, word: str) -> Entry:
        return self.entries.get(word) or self.entries.get(word.removesuffix("'s"), UNSEEN)

    def is_listed(self, word: str) -> bool:
        return self.entry(word).level < UNLISTED

    def are_variants(self, one: str, other: str) -> bool:
        """Whether two words are regional spellings of each other. "Loose" and "lose" only look it."""
        is_pair = self.is_listed(one) and look_like_variants(one, other)
        return is_pair and any(f"\n{word}\n" in self.regional for word in (one, other))

    def is_strange(self, word: str) -> bool:
        """Whether the word is either a misspelling or jargon."""
        level, projects = self.entry(word)
        return level > RARE and (projects < ESTABLISHED or (level == UNLISTED and word in self.observed_fixes))

    def is_usual(self, word: str) -> bool:
        """Whether the word is common enough to suggest."""
        level, projects = self.entries.get(word, UNSEEN)
        return level <= COMMON or (projects > 1 and (level < UNLISTED or not self.is_strange(word)))

    def is_inflected_jargon(self, word: str) -> bool:
        """Whether this is a regular form of a term that projects share and dictionaries lack, such as "memoize"."""
        families = ({form for form, _ in inflect(base)} for base in bases(word) if base in self.entries)
        return word not in self.observed_fixes and any(
            all(self.entry(form).level > RARE and form not in self.observed_fixes for form in family)
            and sum(self.entry(form).projects for form in family) > ESTABLISHED
            for family in families
        )

    @cached_property
    def usual(self) -> list[str]:
        """In alphabetical order."""
        entries = self.entries.items()
        return sorted(
            word for word, (level, projects) in entries if level <= COMMON or (projects and self.is_usual(word))
        )

    @cached_property
    def usual_by_length(self) -> dict[int, list[str]]:
        return {length: [*words] for length, words in groupby(sorted(self.usual, key=len), len)}

    def find_near(self, word: str) -> dict[str, int]:
        """Usual words that are spelled nearly like this one, with their edit distances."""
        reach = 1 if len(word) <= SHORT_WORD else 2
        if len(word) >= LONG_WORD and not self.is_listed(word):
            reach = 3
        lengths = range(len(word) - reach, len(word) + reach + 1)
        return dict(
            sorted(each for size in lengths for each in within(word, self.usual_by_length.get(size, []), reach))
        )

    def find_slips(self, word: str) -> dict[str, int]:
        """Those of `near` that a real word is mistaken for: one slip away, or two if the stem is the same."""
        cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
        slips = {head + letter + tail[skip:] for head, tail in cuts for letter in LETTERS for skip in (0, 1)}
        slips |= {head + tail[1::-1] + tail[2:] for head, tail in cuts}
        found = [(other, 1) for other in slips & self.entries.keys() if other != word and self.is_usual(other)]
        if len(word) > SHORT_WORD:
            first, last = (bisect_left(self.usual, word[:STEM] + end) for end in ("", "~"))
            found += within(word, self.usual[first:last], 2)
        return dict(sorted(found))

    def log_counts(self, tokens: Sequence[str]) -> np.ndarray:
        """log(1 + count) in the training docs, for each n-gram of `ngram_keys`."""
        keys = ngram_keys(tokens)
        places = self.keys[:-1].searchsorted(keys)
        return (self.keys[places] == keys) * self.counts[places] / np.float32(COUNT_STEPS)

    def log_pair_count(self, first: str, second: str) -> float:
        _, pairs, _ = self.log_counts([first, second])
        return pairs[1]

    def log_hyphenated_count(self, first: str, second: str) -> float:
        _, _, triples = self.log_counts([first, "-", second])
        return triples[2]
