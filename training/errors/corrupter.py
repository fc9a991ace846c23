"""Put errors that are drawn from the error model into correct sentences."""

from bisect import bisect_left
from functools import cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

from gptad_lint.core.difference import Item, difference
from gptad_lint.core.text import match_case
from gptad_lint.detectors.english import Phrase
from gptad_lint.detectors.english.words import OMITTED_IN_TERSE_TEXT
from gptad_lint.detectors.repair.kinds import TagSet
from gptad_lint.detectors.repair.kinds.synthesis import Change
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.sentence import TokenizedSentence
from training.errors.error_model import ErrorModel, Site
from training.errors.terse import clipped
from training.examples import Error

MOST_CARELESS = 1.5  # each writer's chances are scaled by up to this, so that one error does not rule out another
FIRST_WORD_KEPT = 0.5  # of the times that it would be dropped. The rest is often a sentence too.


class Prepared(NamedTuple):
    """A correct sentence. It is corrupted many times over, so all that can be is worked out once."""

    spaced: list[str]  # its units, each with its space before it
    words: Phrase
    is_terse: bool
    sites: list[Site]
    running_chances: list[float]


class TaggedError(NamedTuple):
    error: Error
    tag: str


class Corrupted(NamedTuple):
    spaced: list[str]
    errors: list[TaggedError]

    @property
    def text(self) -> str:
        return "".join(self.spaced)


def drawn_from(items: list[Item], running_chances: list[float], random: Random) -> Item:
    """As `Random.choices` draws, without the checks that it would repeat for every error."""
    return items[bisect_left(running_chances, random.random() * running_chances[-1])]


def rewritten(spaced: list[str], change: Change) -> list[str]:
    """A word that is only moved keeps its capitals, and a capital at the start of the sentence stays there."""
    first, last, wrong = change
    old = spaced[first:last]
    if len(old) == len(wrong) == 1:
        new = [match_case(wrong[0], old[0].strip())]
    else:
        cased = {"i": "I"} | {unit.strip().lower(): unit.strip() for unit in spaced[max(first, 1) : last]}
        new = [cased.get(word, word) for word in wrong]
    rest = [f" {word}" for word in new] + spaced[last:]
    if first == 0:
        rest[0] = match_case(rest[0].strip(), spaced[0])
    elif old and not old[0].startswith(" "):
        rest[0] = rest[0].strip()
    return spaced[:first] + rest


class Corrupter:
    def __init__(self, lexicon: Lexicon, tags: TagSet, seed: int) -> None:
        self.error_model, self.random = ErrorModel(lexicon), Random(seed)
        self.tag_for = cache(lambda old, new: tags.tag_for(old, new, lexicon))

    def prepare(self, text: str, is_terse: bool = False) -> Prepared:
        sentence = TokenizedSentence.of(clipped(text, self.random) if is_terse else text)
        sites = self.error_model.sites(sentence, self.random)
        running_chances = list(accumulate(site.options.chance for site in sites))
        return Prepared(sentence.spaced_units(), sentence.words, is_terse, sites, running_chances)

    def can_be_told(self, sentence: Prepared, change: Change) -> bool:
        """Whether a reader could see that the change is an error."""
        first, last, wrong = change
        if sentence.is_terse and first == 0:
            return False
        if wrong:
            return True
        ends_a_clause = last == len(sentence.words) or not sentence.spaced[last].startswith(" ")
        may_be_omitted = sentence.is_terse and "".join(sentence.words[first:last]) in OMITTED_IN_TERSE_TEXT
        return not (ends_a_clause or may_be_omitted or (first == 0 and self.random.random() < FIRST_WORD_KEPT))

    def draw(self, sentence: Prepared, site: Site) -> Change | None:
        error = drawn_from(site.options.errors, site.options.running_chances, self.random)
        if callable(error.wrong):
            drawn = error.wrong(sentence.words, site.at, self.random)
        else:
            drawn = Change(site.at, site.at + error.size, error.wrong)
        if not drawn:
            return None
        same, right, wrong = difference(sentence.words[drawn.first : drawn.last], drawn.wrong)
        change = Change(drawn.first + same, drawn.first + same + len(right), wrong)
        return change if right != wrong and self.can_be_told(sentence, change) else None

    def corrupt(self, sentence: Prepared, count: int | None = None) -> Corrupted:
        """With at most `count` errors, or with as many as the error model expects."""
        if not sentence.sites:
            return Corrupted(sentence.spaced, [])
        if count is None:
            expected = sentence.running_chances[-1] * self.random.uniform(0, MOST_CARELESS)
            count = int(expected + self.random.random())
        sites = [drawn_from(sentence.sites, sentence.running_chances, self.random) for _ in range(count)]
        spaced, errors, free_from = sentence.spaced, [], -1
        for first, last, wrong in sorted(filter(None, (self.draw(sentence, site) for site in sites))):
            right = sentence.words[first:last]
            keeps_length = len(right) == len(wrong)
            # A unit has only one tag, so a change that adds or removes words must touch no other.
            if first > free_from or (first == free_from and keeps_length):
                shift = len(spaced) - len(sentence.spaced)
                spaced = rewritten(spaced, Change(first + shift, last + shift, wrong))
                free_from = last if keeps_length else last + 1
                errors.append(TaggedError(Error(first + shift, wrong, right), self.tag_for(wrong, right)))
        return Corrupted(spaced, errors)
