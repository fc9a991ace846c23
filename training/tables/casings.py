"""Count how the training projects capitalise their words."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from gptad_lint.detectors.english.casings import Casing, Casings
from gptad_lint.detectors.repair.kinds.capitals import LEAST_NAME_SHARE, starts_a_sentence, without_possessive
from gptad_lint.detectors.repair.sentence import TokenizedSentence
from training.examples import Example

LEAST_FORM_SHARE = 0.01  # a rarer form is left out
Votes = dict[str, float]  # by form. Each project has one vote on each of its words, which it divides as it writes.


def votes_of(examples: Iterable[Example]) -> Votes:
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for each in examples:
        sentence = TokenizedSentence.of(each.text)
        forms[each.repo].update(
            without_possessive(unit.text)
            for index, unit in enumerate(sentence.units)
            if not starts_a_sentence(sentence, index) and sentence.is_in_prose(index)
        )
    votes: Votes = defaultdict(float)
    for own in forms.values():
        uses: Counter[str] = Counter()
        for form, count in own.items():
            uses[form.lower()] += count
        for form, count in own.items():
            votes[form] += count / uses[form.lower()]
    return dict(votes)


def table(groups: Iterable[Votes], fewest_projects: int) -> Casings:
    by_word: dict[str, Votes] = defaultdict(lambda: defaultdict(float))
    for votes in groups:
        for form, vote in votes.items():
            by_word[form.lower()][form] += vote
    found = {}
    for word, votes in by_word.items():
        projects = round(sum(votes.values()))
        if projects >= fewest_projects and votes.get(word, 0) <= projects * (1 - LEAST_NAME_SHARE):
            ranked = sorted(votes, key=lambda form: (-votes[form], form))
            shares = {form: round(votes[form] / projects, 2) for form in ranked}
            found[word] = Casing(projects, {form: share for form, share in shares.items() if share >= LEAST_FORM_SHARE})
    return Casings(found)
