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
from gptad_lint.detectors.repair.kinds.synthesis import Change, Slip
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
    slips: list[tuple[Slip, str]]  # each with its tag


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
        slips = self.error_model.slips(sentence, self.random)
        return Prepared(sentence.spaced_units(), sentence.words, is_terse, sites, running_chances, slips)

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

    def draw_words(self, sentence: Prepared, count: int) -> list[Change]:
        sites = [drawn_from(sentence.sites, sentence.running_chances, self.random) for _ in range(count)]
        return list(filter(None, (self.draw(sentence, site) for site in sites)))

    def corrupt(self, sentence: Prepared, count: int | None = None) -> Corrupted:
        """With at most `count` wrong words, or with as many errors of all kinds as the error model expects."""
        if not sentence.sites:
            return Corrupted(sentence.spaced, [])
        slips = {}
        if count is None:
            carelessness = self.random.uniform(0, MOST_CARELESS)
            count = int(sentence.running_chances[-1] * carelessness + self.random.random())
            slips = {slip: tag for slip, tag in sentence.slips if self.random.random() < slip.chance * carelessness}
        spaced, errors, free_from = sentence.spaced, [], -1
        changes: list[Change | Slip] = [*self.draw_words(sentence, count), *slips]
        for change in sorted(changes, key=lambda each: (each.first, each.last)):
            right, shift = sentence.words[change.first : change.last], len(spaced) - len(sentence.spaced)
            keeps_length = isinstance(change, Change) and len(right) == len(change.wrong)
            # A unit has only one tag, so a change that adds or removes units must touch no other.
            if change.first < free_from or (change.first == free_from and not keeps_length):
                continue
            first, last = change.first + shift, change.last + shift
            if isinstance(change, Change):
                spaced = rewritten(spaced, Change(first, last, change.wrong))
                errors.append(TaggedError(Error(first, change.wrong, right), self.tag_for(change.wrong, right)))
            else:
                spaced = [*spaced[:first], *change.written, *spaced[last:]]
                wrong = tuple(unit.strip().lower() for unit in change.written)
                errors.append(TaggedError(Error(first, wrong, right), slips[change]))
            free_from = change.last if keeps_length else change.last + 1
        return Corrupted(spaced, errors)
