"""How each word, and each pair of words, goes wrong. A number is the chance that a use of it is spoiled that way."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import numpy as np

from gptad_lint.detectors.repair import confusions, english, mistakes
from gptad_lint.detectors.repair.english import Phrase
from gptad_lint.detectors.repair.lexicon import Lexicon

Ways = dict[Phrase, float]


def chances(table: str) -> dict[str, float]:
    return {word: float(chance) for *words, chance in map(str.split, table.split(",")) for word in words}


DROPPED = chances(
    "the .09, a an .13, to .05, be been than .09, is are it of as has have .03, you on for .02, not or .003"
)
ADDED = chances("the 10, a 12, to 8, is 6, be 5, are of in 4, it an for that 2")
FORMS = chances("base .04, s .022, ed .008, ing .005, adverb .006, adjective .07, possessive .004")
SWAPPED = chances("a an .04, is are has have does do was were this these .04, its it's lets let's than too .1")
ALWAYS_CLOSE = chances("much many less fewer am .06, little few another .03")
PREPOSITIONS = chances("of 5, to 5, in 4, on 4, for 4, with 3, from 2, at 2, by 1.5, about 1.5, into 1, as 1, than .3")
NUMBERS = dict(map(str.split, "is are, has have, was were, does do, doesn't don't, isn't aren't".split(",")))
NUMBERS |= {many: one for one, many in NUMBERS.items()}
AUXILIARIES = english.MODALS | {"do", "does", "did"}
SUBJECTS = frozenset("you we i it they this there he she".split())
OBJECTS = frozenset("you us them it me him her".split())
# Each of these, in any of its forms, is followed by ...
BEFORE_GERUND = """recommend suggest avoid consider allow enable permit finish enjoy keep stop support require involve
imagine mind risk practice practise quit deny delay postpone miss appreciate discourage encourage advise prevent skip
worth include propose forbid disallow anticipate admit resume justify facilitate""".split()
BEFORE_INFINITIVE = """want need decide plan hope expect agree refuse choose fail manage promise learn wish intend tend
seem able unable attempt aim ought afford offer forget order going how supposed designed required
possible easy""".split()
BEFORE_OBJECT = """discuss access contain enter answer approach reach resemble lack request mention emphasize describe
explain affect influence impact contact call join attend comprise consider investigate return repeat support match
exceed obey await ask tell inform notify follow oppose address handle use require visit""".split()
COMPARATIVES = """faster slower easier simpler better worse larger smaller bigger safer cleaner clearer shorter longer
higher lower quicker cheaper harder stricter newer older lighter smarter stronger wider""".split()
# An edit that puts in one of these may leave another behind.
RIVALS = confusions.partners(
    confusions.groups("""the a an this your its their these, is are was be has have were,
    can will should must may would, in on at to for of with from by into, you we it they,
    and or but, that which, if when,
    also too, only just, show display print list, use call run, create make build generate add,
    get fetch retrieve return, set define specify,
    remove delete drop, start begin launch, stop end, need require, allow let enable, contain include hold, send pass,
    check verify ensure, provide give offer, change modify update, store save keep write, find locate, choose select,
    file document, function method, option setting parameter, error exception, folder directory, user client""")
)
CAUSING = frozenset("make makes made let lets letting".split())
ASKING = frozenset("how what where why when which whether".split())
PARTICLES = frozenset("up out in on off down back over through around away".split())


def forms_of(words: list[str]) -> frozenset[str]:
    return frozenset(form for word in words for form, _ in english.inflect(word))


class Habits:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.real: dict[str, dict[str, int]] = defaultdict(dict)
        for wrong, rights in lexicon.swaps.items():
            for right, projects in rights.items():
                if projects > 1:  # a slip seen once would only be learned by heart
                    self.real[right][wrong] = projects
        self.mangled: dict[str, dict[Phrase, list[Phrase]]] = defaultdict(lambda: defaultdict(list))  # by first word
        for spoiled, meanings in mistakes.table().items():
            for meant in meanings:
                self.mangled[meant[0]][meant].append(spoiled)
        for words, others in confusions.LOOKALIKES.items():
            if len(meant := tuple(words.split())) > 1:
                self.mangled[meant[0]][meant] += [(other,) for other in others]
        self.gerund, self.infinitive, self.direct = map(forms_of, (BEFORE_GERUND, BEFORE_INFINITIVE, BEFORE_OBJECT))
        self.uses, self.beside, self.of_pair = cache(self.count), cache(self.company), cache(self.pair_ways)
        self.addable = np.array([ADDED.get(small, 0.7) / self.uses(small) for small in english.SMALL])

    def count(self, *words: str) -> float:
        return math.exp(self.lexicon.log_counts(words)[len(words) - 1, len(words) - 1])

    def rarity(self, word: str) -> float:
        """Rare words are spoiled more often, or the commonest would take nearly all the errors."""
        return min(8, max(0.3, (20_000 / self.uses(word)) ** 0.4))

    def company(self, word: str) -> np.ndarray:
        """The root of how often each small word follows this one, and of how often it comes before."""
        pairs = self.lexicon.log_counts([*(each for small in english.SMALL for each in (word, small)), word])[1]
        return np.exp(pairs[1 : 1 + 2 * len(english.SMALL)].reshape(-1, 2).T / 2)

    def extras(self, before: str, after: str) -> np.ndarray:
        """Weights of the small words. A real leftover reads well with its neighbours."""
        return self.addable * self.beside(before)[0] * self.beside(after)[1]

    def word_ways(self, word: str) -> Iterator[tuple[str, float]]:
        lexicon, forms = self.lexicon, self.lexicon.forms(word)
        rarity = self.rarity(word)
        for form, name in forms.items():
            if name == "possessive" and form not in lexicon.entries and not word.endswith("s"):
                continue
            is_used = lexicon.entry(form).projects / (lexicon.entry(word).projects + 1)
            is_past = form in english.BASES or word in english.BASES
            yield form, FORMS[name] * min(1, 0.1 + is_used) * (1 + 3 * word.endswith("'s")) + 0.02 * is_past
        for wrong, projects in self.real[word].items():
            yield wrong, min(0.1, 6 * projects / (self.uses(word) + 300))
        small = confusions.SMALL_WORDS.get(word, [])
        for wrong in small:
            is_close = NUMBERS.get(word) == wrong or {word, wrong} <= {"a", "an"} or wrong[:2] == word[:2] != "th"
            usual = ALWAYS_CLOSE.get(word, 0.012 * rarity / len(small) ** 0.7)
            yield wrong, SWAPPED[word] if word in SWAPPED and is_close else usual
        for listed, chance in ((confusions.alike(word), 0.02), (confusions.derived(word), 0.008)):
            found = [wrong for wrong in listed if " " in wrong or lexicon.is_listed(wrong)]
            yield from ((wrong, chance * rarity / len(found) ** 0.5) for wrong in found if wrong not in forms)
        if word in mistakes.UNCOUNTED:
            yield word + "s", 0.04
        if word in COMPARATIVES:
            yield f"more {word}", 0.04
        if word.endswith("est") and word[:-2] + "r" in COMPARATIVES:
            yield f"most {word}", 0.06
        if lexicon.entry(word).projects > 4 and lexicon.is_usual(word):
            yield from self.mistypings(word, rarity)
        for at in range(2, len(word) - 1):
            if all(lexicon.entry(part).level <= 20 < lexicon.entry(part).projects for part in (word[:at], word[at:])):
                yield f"{word[:at]} {word[at:]}", 0.04 if word[at:] in PARTICLES else 0.004

    def mistypings(self, word: str, rarity: float) -> Iterator[tuple[str, float]]:
        found = {}
        for other, distance in self.lexicon.lookalikes(word).items():
            if other not in self.lexicon.forms(word) and len(other) > 1 and "'" not in other:
                likely = (3 if len(other) < len(word) or sorted(other) == sorted(word) else 1) / distance**2
                found[other] = likely * (3 + self.lexicon.entry(other).projects ** 0.5) * (0.3 + (other[0] == word[0]))
        total = sum(found.values()) + 20
        return ((other, 0.01 * rarity**0.5 * weight / total) for other, weight in found.items())

    def of_word(self, word: str) -> Ways:
        ways: Ways = defaultdict(float)
        for wrong, chance in self.word_ways(word):
            if wrong != word and not self.lexicon.are_variants(wrong, word):
                ways[tuple(wrong.split())] += chance
        if word in english.SMALL:
            ways[()] = DROPPED.get(word, 0.012)
        return ways

    def pair_ways(self, first: str, second: str) -> Ways:
        lexicon = self.lexicon
        ways: Ways = {}
        if first + second in lexicon.entries and lexicon.is_usual(first + second):
            ways[first + second,] = 0.25 if second in PARTICLES else 0.03
        if (
            second in PREPOSITIONS
            and first not in english.CLOSED
            and self.uses(first, second) > 0.25 * self.uses(first)
        ):
            rivals = {other: weight for other, weight in PREPOSITIONS.items() if other != second}
            chance = min(0.006, 0.002 * self.rarity(first))
            ways |= {(first, other): chance * weight for other, weight in rivals.items()} | {(first,): 15 * chance}
        if first in self.gerund or first in PREPOSITIONS or first in ("before", "after", "without"):
            for verb in (form for form, name in lexicon.forms(second).items() if name == "base"):
                if lexicon.forms(verb).get(second) == "ing":
                    ways[first, "to", verb] = 0.2 if first in self.gerund else 0.015 * (first != "to")
                    ways[first, verb] = 0.2 if first == "to" else 0.03
        if first in self.direct and second in ("the", "a", "an", "this", "your", "it", "them", "these"):
            ways |= {(first, extra, second): 0.006 for extra in ("to", "about", "of", "with", "on", "for")}
        if first in AUXILIARIES and second not in english.CLOSED - {"be", "have", "do"}:
            ways[first, "to", second] = 0.01
            ways |= {(first, form): 0.015 for form, name in lexicon.forms(second).items() if name in ("s", "ed")}
        if first in SUBJECTS and (second in AUXILIARIES or second in NUMBERS):
            ways[second, first] = 0.015
        if second in NUMBERS and first.endswith("s") != (second[-1] == "s" or "sn" in second) and first.isalpha():
            ways[first, NUMBERS[second]] = 0.02  # the nearest noun draws the verb
        if second == "enough" and first not in english.CLOSED:
            ways[second, first] = 0.15
        if first in ("it", "them") and second in PARTICLES - {"in", "on", "through", "over", "around"}:
            ways[second, first] = 0.08
        if first in PREPOSITIONS and second in ("both", "each", "every", "any", "most", "some", "all"):
            ways[first, "the", second] = 0.03
        if first == "there" and second in (
            "seem",
            "seems",
            "appear",
            "appears",
            "exist",
            "exists",
            "remain",
            "remains",
        ):
            ways[first, second[:-1] if second[-1] == "s" else second + "s"] = 0.2
        if first == "there" and second in NUMBERS:
            ways[first, NUMBERS[second]] = 0.1
        is_bare = second in mistakes.UNCOUNTED or (second[-1] == "s" and "base" in lexicon.forms(second).values())
        if is_bare and self.uses(first, "a") > 0.02 * self.uses(first):
            ways[first, english.article_for(second) or "a", second] = 0.06 if second in mistakes.UNCOUNTED else 0.025
        return ways

    def of_triple(self, first: str, second: str, third: str) -> Ways:
        ways: Ways = {}
        if second == "to" and first in self.infinitive:
            ways |= {(first, form): 0.03 for form, name in self.lexicon.forms(third).items() if name == "ing"}
        if second in OBJECTS and third == "to" and first in self.gerund:
            ways[first, third] = 0.15
        if second in OBJECTS and first in ("let", "lets", "letting", "make", "makes") and third not in english.CLOSED:
            ways[first, second, "to", third] = 0.12 if first[0] == "l" else 0.02
        if second in ("of", "for", "from", "in", "on") and self.uses(first, second) > 0.3 * self.uses(first):
            forms = self.lexicon.forms(third) if third.endswith("ing") and first not in english.CLOSED else {}
            ways |= {(first, "to", form): 0.1 for form, name in forms.items() if name == "base"}
        if first.startswith(("suggest", "recommend", "propos")) and "you" in (second, third):
            ways[(first, "you", "to") if second == "that" else (first, second, "to", third)] = 0.1
        if second in OBJECTS and third == "from" and first.startswith(("prevent", "stop", "keep")):
            ways[first, second, "to"] = 0.1
        if (
            first in AUXILIARIES
            and third in ("be", "have")
            and (second == "not" or second.endswith(("ly", "ever", "so")))
        ):
            ways[first, third, second] = 0.04
        return ways

    def rivals(self, word: str) -> list[str]:
        found = list(RIVALS.get(word, ()))
        for base in english.bases(word) if not found else ():
            others = (other for other in RIVALS.get(base, ()) if other not in english.CLOSED)
            found += english.inflected_like(word, base, others)
        return list(filter(self.lexicon.is_usual, found))

    def of_clause(self, words: Phrase) -> tuple[int, Ways]:
        """For the plain words from some place on: how many of them go wrong, and how."""
        for at, word in enumerate(words[2:6], 2):
            if words[0] in ASKING and (word in AUXILIARIES or word in NUMBERS):  # asked, where it is only reported
                starts = [
                    start for start in range(max(1, at - 3), at) if words[start] in SUBJECTS | {"the", "a", "your"}
                ]
                return at + 1, {(*words[:start], word, *words[start:at]): 0.15 for start in starts[:1]}
            is_verb = word not in english.CLOSED and self.uses("to", word) > 0.12 * self.uses(word)
            if (
                words[0] in CAUSING
                and words[1] in ("the", "a", "your")
                and at > 2
                and is_verb
                and "to" not in words[:at]
            ):
                return at + 1, {(*words[:at], "to", word): 0.12}
        return 0, {}
