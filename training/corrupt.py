"""Put errors of the kinds that writers make into correct sentences."""

import random
import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import pairwise

from gptad_lint.core.text import Unit, is_plain, match_case, units
from gptad_lint.detectors.repair import english
from gptad_lint.detectors.repair.lexicon import Lexicon
from training.examples import Example

Change = tuple[int, int, str]  # start, end, new text
UNITS_PER_ERROR = 14
KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
SOUNDS = [
    pair.split() for pair in "ance ence,ant ent,able ible,ie ei,c s,er or,er ar,ly ally,tion sion,ph f,y i".split(",")
]
# How readily each word is dropped or added, against 1 for the other small words.
DROPPED = {"the": 2, "a": 2.5, "an": 2.5, "to": 3, "be": 6, "is": 3, "are": 3, "it": 3, "of": 2, "as": 3, "and": 0.4,
           "or": 0.2, "that": 0.4, "not": 0.1, "will": 0.3, "can": 0.4, "this": 0.4, "been": 4, "than": 4}  # fmt: skip
ADDED = {"the": 12, "a": 12, "to": 10, "is": 7, "be": 6, "are": 4, "it": 3, "of": 4, "in": 4, "an": 2, "for": 2}
FORM_WEIGHTS = {"base": 6, "s": 3.3, "ed": 1.2, "ing": 0.8, "adverb": 0.6, "adjective": 4, "possessive": 0.12}


class Corrupter:
    def __init__(self, lexicon: Lexicon, seed: int) -> None:
        self.lexicon = lexicon
        self.random = random.Random(seed)
        self.forms = lexicon.forms
        self.real_slips: dict[str, dict[str, float]] = defaultdict(dict)
        for wrong, rights in lexicon.swaps.items():
            for right, projects in rights.items():
                if projects > 1:  # a slip seen once would only be learned by heart
                    self.real_slips[right][wrong] = projects
        self.confusions = cache(self.confusions_of)
        self.kinds: dict[Callable[[str, list[Unit]], Change | None], float] = {
            self.misspell: 8, self.inflect: 29, self.confuse: 18, self.mistype: 10, self.drop: 19,
            self.add: 11, self.double: 2, self.swap: 2, self.join: 1, self.split: 1,
        }  # fmt: skip

    def pick(self, weights: dict):  # type: ignore[no-untyped-def]
        return self.random.choices(list(weights), list(weights.values()))[0] if any(weights.values()) else None

    def replace(self, words: list[Unit], options: Callable[[str], dict[str, float]]) -> Change | None:
        choices = {(word, wrong): weight for word in words for wrong, weight in options(word.text.lower()).items()}
        if not (choice := self.pick(choices)):
            return None
        word, wrong = choice
        return word.start, word.end, match_case(wrong, word.text)

    def typo(self, word: str) -> str:
        at = self.random.randrange(self.random.random() < 0.9, len(word))
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        row = next((row for row in KEYBOARD if letter in row), "e")
        beside = self.random.choice(row[max(0, row.find(letter) - 1) : row.find(letter) + 2] or "e")
        vowel = self.random.choice("aeiou")
        one, other = self.random.sample(self.random.choice(SOUNDS), 2)
        options = {
            head + tail: 35,
            head + tail[:1] + letter + tail[1:]: 16,
            head + letter * 2 + tail: 8,
            head + letter + self.random.choice([beside, vowel, self.random.choice(word)]) + tail: 14,
            head + (vowel if letter in "aeiou" else beside) + tail: 14,
            head + tail[1:]: 3,
            re.sub(r"(.)\1", r"\1", word, count=1): 25,
            word.replace(one, other, 1): 25,
        }
        return self.pick(options | {word: 0, "": 0}) or word + "e"

    def misspell(self, text: str, words: list[Unit]) -> Change | None:
        return self.replace(words, lambda word: {self.typo(word): len(word) - 2.5} if len(word) > 2 else {})

    def inflect(self, text: str, words: list[Unit]) -> Change | None:
        def options(word: str) -> dict[str, float]:
            boost = 4 if word.endswith("'s") else 1
            return {
                form: boost * FORM_WEIGHTS[name] * min(1, 0.1 + self.lexicon.entry(form).projects / 15)
                + self.real_slips[word].get(form, 0)
                for form, name in self.forms(word).items()
            }

        return self.replace(words, options)

    def confusions_of(self, word: str) -> dict[str, float]:
        found = dict.fromkeys(english.CONFUSIONS.get(word, ()), 0.7)
        for wrong, projects in self.real_slips[word].items():
            if self.lexicon.is_listed(wrong) and wrong not in self.forms(word):
                found[wrong] = found.get(wrong, 0) + projects
        # The commonest words would otherwise take nearly all the errors.
        rarity = min(4, 2.718 ** ((9 - float(self.lexicon.log_counts([word])[0, 0])) * 0.45))
        return {wrong: weight * rarity for wrong, weight in found.items()}

    def confuse(self, text: str, words: list[Unit]) -> Change | None:
        return self.replace(words, self.confusions)

    def mistype(self, text: str, words: list[Unit]) -> Change | None:
        def options(word: str) -> dict[str, float]:
            if not self.lexicon.is_usual(word):
                return {}
            found = {}
            for other, distance in self.lexicon.lookalikes(word).items():
                if other not in self.forms(word) and len(other) > 1 and "'" not in other:
                    likely = (3 if len(other) < len(word) or sorted(other) == sorted(word) else 1) / distance
                    found[other] = (
                        likely * (1 + self.lexicon.entry(other).projects) * (1 if other[0] == word[0] else 0.3)
                    )
            total = sum(found.values())
            return {other: weight / (total + 20) for other, weight in found.items()}

        return self.replace(self.random.sample(words, min(4, len(words))), options)

    def drop(self, text: str, words: list[Unit]) -> Change | None:
        small = [word for word in words if word.text in english.SMALL and text[word.start - 1 : word.start] == " "]
        word = self.pick({word: DROPPED.get(word.text, 1) for word in small})
        return (word.start - 1, word.end, "") if word else None

    def add(self, text: str, words: list[Unit]) -> Change | None:
        """Of several random insertions, favour those that read well with a neighbour, as real leftovers do."""
        options = {}
        tokens = units(text)
        for word in self.random.choices(words, k=6):
            extra = self.pick({small: ADDED.get(small, 0.7) for small in english.SMALL})
            following = next((unit.text for unit in tokens if unit.start >= word.end), ".")
            pairs = self.lexicon.log_counts([word.text, extra, following])[1]
            if text[word.end : word.end + 1] == " ":
                options[word.end, word.end, f" {extra}"] = (0.3 + min(pairs[1], 4)) * (0.3 + min(pairs[2], 4))
        return self.pick(options)

    def adjacent(self, text: str, words: list[Unit]) -> list[tuple[Unit, Unit]]:
        return [(a, b) for a, b in pairwise(words) if text[a.end : b.start] == " " and a.start]

    def neighbours(self, text: str, words: list[Unit]) -> tuple[Unit, Unit] | None:
        pairs = self.adjacent(text, words)
        return self.random.choice(pairs) if pairs else None

    def double(self, text: str, words: list[Unit]) -> Change | None:
        if self.random.random() < 0.25 and (pair := self.neighbours(text, words)):
            first, last = pair
        else:
            first = last = self.pick({word: 4 if word.text in english.SMALL else 1 for word in words})
        return last.end, last.end, " " + text[first.start : last.end].lower()

    def swap(self, text: str, words: list[Unit]) -> Change | None:
        pair = self.neighbours(text, words)
        if not pair or not {pair[0].text, pair[1].text} & english.CLOSED:
            return None
        return pair[0].start, pair[1].end, f"{pair[1].text} {pair[0].text}"

    def join(self, text: str, words: list[Unit]) -> Change | None:
        """Most often into a word that exists, as in "to setup"."""
        pairs = {
            (left.end, right.start, ""): 1 + 50 * self.lexicon.is_usual((left.text + right.text).lower())
            for left, right in self.adjacent(text, words)
        }
        return self.pick(pairs)

    def split(self, text: str, words: list[Unit]) -> Change | None:
        def is_part(part: str) -> bool:
            return self.lexicon.entry(part).level <= 20 and self.lexicon.entry(part).projects > 10

        cuts = [
            word.start + at
            for word in words
            for at in range(2, len(word.text) - 1)
            if is_part(word.text[:at].lower()) and is_part(word.text[at:])
        ]
        return (cut := self.random.choice(cuts), cut, " ") if cuts else None

    def corrupt(self, each: Example, count: int | None = None) -> Example:
        text, found = each.text, units(each.text)
        words = [unit for unit in found if is_plain(unit, text)]
        if count is None:
            count = int(len(found) / UNITS_PER_ERROR * self.random.uniform(0.3, 1.7) + self.random.random())
        changes: list[Change] = []
        for _ in range(4 * count):
            if len(changes) == count or not words:
                break
            if change := self.pick(self.kinds)(text, words):
                changes.append(change)
                words = [word for word in words if word.end < change[0] - 10 or word.start > change[1] + 10]

        def apply(chosen: list[Change]) -> str:
            result = text
            for start, end, new in sorted(chosen, reverse=True):
                result = result[:start] + new + result[end:]
            return result

        fixes = tuple(apply([other for other in changes if other is not change]) for change in changes)
        return each._replace(text=apply(changes), fixes=fixes)
