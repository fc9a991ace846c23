"""Put errors of the kinds that writers make into correct sentences."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

from gptad_lint.core.text import match_case
from gptad_lint.detectors.repair import english
from gptad_lint.detectors.repair.edits import TERSE_OMISSIONS
from gptad_lint.detectors.repair.english import Phrase
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.reading import Reading
from gptad_lint.detectors.repair.tags import difference, edit_tag
from training.examples import Error
from training.habits import ASKING, CAUSING, Habits, Ways
from training.typos import typo

CLAUSE_STARTS = ASKING | CAUSING
Change = tuple[int, int, Phrase]  # units from the first index up to the second become these
Accident = Callable[[Phrase, int], Change | None]


class Site(NamedTuple):
    """Ways in which `size` units can go wrong."""

    size: int
    ways: list[Phrase | Accident]
    running_chances: list[float]


class Prepared(NamedTuple):
    """A correct sentence. It is corrupted many times over, so all that can be is worked out once."""

    spaced: list[str]
    words: Phrase
    is_terse: bool
    sites: list[tuple[int, Site]]
    running_chances: list[float]


def site(size: int, ways: Ways | dict[Phrase | Accident, float]) -> Site | None:
    return Site(size, list(ways), list(accumulate(ways.values()))) if any(ways.values()) else None


def written(wrong: Phrase, spaced: list[str], first: int, last: int) -> list[str]:
    """`spaced`, with `wrong` in the place of some units. A capital at the start of the sentence stays there."""
    old, rest = spaced[first:last], spaced[last:]
    cased = {unit.strip().lower(): unit.strip() for unit in spaced[max(first, 1) : last]}
    new = [" " + cased.get(word, "I" if word == "i" else word) for word in wrong]
    if len(old) == len(new) == 1:
        new = [" " + match_case(wrong[0], old[0].strip())]
    after = new + rest
    if first and old and old[0][0] != " ":
        after[0] = after[0].strip()
    elif not first:
        after[0] = match_case(after[0].strip(), spaced[0])
    return spaced[:first] + after


class Corrupter:
    def __init__(self, lexicon: Lexicon, seed: int) -> None:
        self.lexicon, self.habits, self.random = lexicon, Habits(lexicon), Random(seed)
        self.word_site, self.rivals = cache(self.site_of_word), cache(self.habits.rivals)
        self.pair_site = cache(lambda *pair: site(2, self.habits.of_pair(*pair)))
        self.gap_site = Site(0, [self.add], [0.007])
        self.tag = cache(lambda old, new: edit_tag(old, new, lexicon))

    def misspell(self, words: Phrase, at: int) -> Change:
        return at, at + 1, (typo(words[at], self.random),)

    def add(self, words: Phrase, at: int) -> Change:
        weights = self.habits.extras(words[at - 1], words[at]).cumsum()
        return at, at, (english.SMALL[weights.searchsorted(self.random.random() * weights[-1])],)

    def double(self, words: Phrase, at: int) -> Change | None:
        copied = words[max(0, at - self.random.choice((0, 0, 0, 1, 1, 2))) : at + 1]
        return (at + 1, at + 1, copied) if all(map(str.isalpha, copied)) else None

    def leave_over(self, words: Phrase, at: int) -> Change | None:
        """Both the word that an edit put in, and the one that it should have taken out."""
        same = self.rivals(words[at]) or list(self.lexicon.forms(words[at]))
        where = at + self.random.randrange(2)
        return (where, where, (self.random.choice(same),)) if same and where else None

    def swap(self, words: Phrase, at: int) -> Change | None:
        pair = words[at : at + 2]
        is_likely = not english.CLOSED.isdisjoint(pair) or self.random.random() < 0.2
        return (at, at + 2, pair[::-1]) if at and len(pair) == 2 and pair[1].isalpha() and is_likely else None

    def join(self, words: Phrase, at: int) -> Change | None:
        pair = words[at : at + 2]
        return (at, at + 2, ("".join(pair),)) if len(pair) == 2 and "".join(pair).isalpha() else None

    def site_of_word(self, word: str) -> Site | None:
        is_small = word in english.SMALL
        accidents: dict[Phrase | Accident, float] = {
            self.misspell: 0.002 * max(0, len(word) - 2.5) * self.lexicon.is_usual(word),
            self.double: 0.003 if is_small else 0.0008,
            self.leave_over: 0.011 if self.rivals(word) else 0.0005,
            self.swap: 0.003,
            self.join: 0.0003,
        }
        return site(1, dict([*self.habits.of_word(word).items(), *accidents.items()]))

    def sites(self, spaced: list[str], words: Phrase, plain: list[bool]) -> Iterator[tuple[int, Site | None]]:
        run = 0  # how many plain words start here
        for at in reversed(range(len(words))):
            run = plain[at] * (1 + run * (at + 1 < len(words) and spaced[at + 1][0] == " "))
            if at and spaced[at][0] == " " and (plain[at] or plain[at - 1]):
                yield at, self.gap_site
            if run and not (at and spaced[at].strip()[0].isupper() and self.random.random() < 0.7):
                yield at, self.word_site(words[at])
                if run > 1:
                    yield at, self.pair_site(words[at], words[at + 1])
                if run > 2:
                    yield at, site(3, self.habits.of_triple(*words[at : at + 3]))
                if run > 2 and words[at] in CLAUSE_STARTS:
                    yield at, site(*self.habits.of_clause(words[at : at + run]))
                for meant, wrongs in self.habits.mangled.get(words[at], {}).items():
                    if words[at : at + len(meant)] == meant and run >= len(meant):
                        yield (
                            at,
                            site(len(meant), dict.fromkeys(wrongs, 0.05 * min(3, len(meant)) / len(wrongs) ** 0.5)),
                        )

    def clipped(self, text: str) -> str:
        """As a comment might put it."""
        kept = [
            word for word in text.split(" ") if word.lower() not in ("the", "a", "an") or self.random.random() < 0.6
        ]
        if len(kept) > 3 and kept[0] in ("This", "It", "We", "You") and self.random.random() < 0.5:
            kept = kept[1 + (kept[1] in ("is", "are", "can", "method", "function")) :]
        text = " ".join(kept) or text
        first = text[0].lower() if text[1:2].islower() and self.random.random() < 0.3 else text[0].upper()
        return (first + text[1:]).removesuffix("." * (len(text) > 1 and self.random.random() < 0.5))

    def prepare(self, text: str, is_terse: bool = False) -> Prepared:
        reading = Reading.of(self.clipped(text) if is_terse else text)
        spaced, words = reading.spaced_units(), tuple(unit.text.lower() for unit in reading.units)
        sites = [(at, each) for at, each in self.sites(spaced, words, reading.plain) if each]
        return Prepared(spaced, words, is_terse, sites, list(accumulate(each.running_chances[-1] for _, each in sites)))

    def change(self, sentence: Prepared, at: int, chosen: Site) -> Change | None:
        (way,) = self.random.choices(chosen.ways, cum_weights=chosen.running_chances)
        if not (made := way(sentence.words, at) if callable(way) else (at, at + chosen.size, way)):
            return None
        first, last, wrong = made
        same, right, wrong = difference(sentence.words[first:last], wrong)
        first, last = first + same, first + same + len(right)
        is_dropped = not wrong and (last == len(sentence.words) or sentence.spaced[last][0] != " ")
        is_allowed = sentence.is_terse and (first == 0 or (not wrong and f"+{''.join(right)}" in TERSE_OMISSIONS))
        is_lost = not first and not wrong and self.random.random() < 0.5
        return None if right == wrong or is_dropped or is_allowed or is_lost else (first, last, wrong)

    def corrupt(self, sentence: Prepared, count: int | None = None) -> tuple[list[str], list[tuple[Error, str]]]:
        """The spoiled units, and each error with its tag."""
        if not sentence.sites:
            return sentence.spaced, []
        if count is None:
            count = int(sentence.running_chances[-1] * self.random.uniform(0, 1.5) + self.random.random())
        drawn = self.random.choices(sentence.sites, cum_weights=sentence.running_chances, k=count)
        spaced, errors, done = sentence.spaced, [], -1
        for first, last, wrong in sorted(filter(None, (self.change(sentence, *each) for each in drawn))):
            right = sentence.words[first:last]
            if first >= done and (first > done or len(right) == len(wrong)):
                shift = len(spaced) - len(sentence.spaced)
                spaced, done = written(wrong, spaced, first + shift, last + shift), last + (len(right) != len(wrong))
                errors.append((Error(first + shift, wrong, right), self.tag(wrong, right)))
        return spaced, errors
