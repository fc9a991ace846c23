"""Which of a project's own names another is a slip of. A name is never wrong merely for being unknown."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from gptad_lint.checks.code.lexicon import FEWEST_USERS, lexicon
from gptad_lint.checks.code.slips import Slip, slip_between
from gptad_lint.checks.code.spelling import OF_TYPING, is_coined
from gptad_lint.core.dictionary import ordinary_words
from gptad_lint.core.difference import difference
from gptad_lint.core.names import PART, Suspect, Usage, Verdict, folded, parts_of
from gptad_lint.core.rules import REAL_WORD
from gptad_lint.core.text import match_case
from gptad_lint.detectors.english.inflection import inflect
from gptad_lint.project.name_index import NameIndex

# How many times as often the project must have the right name, by how much else shows the slip.
BESIDE_A_NON_WORD, BY_ITSELF, IN_PROSE, WHATEVER_THE_SLIP = 1, 3, 5, 25
# The fewest letters of a right name of one part, for each slip to show.
SHORTEST_ALONE: dict[Slip | None, int] = {
    "swapped": 5, "doubled": 5, "undoubled": 6, "dropped": 6, "added": 6, "vowel": 7, "next key": 6, "replaced": 9,
}  # fmt: skip
MOST_REPEATS = 4  # of one slip. A name that is written more often is meant.
MOST_PROJECTS = 100  # of the training projects
SHORTEST_PART = 4  # letters of the right part. Shorter ones are abbreviations, which differ on purpose.
SHORTEST_LOPSIDED, SHORTEST_COMPOUND = 7, 8
MANY_PARTS = 4  # with so many that agree, any slip in one of them shows


class Pair(NamedTuple):
    """A name, and one of the project's that is nearly the same."""

    wrong: str
    right: str
    usage: Usage  # of the right one
    times: int  # that the project has the wrong one

    def outnumbers(self, factor: int) -> bool:
        return self.times <= MOST_REPEATS and self.usage.times >= factor * self.times

    @property
    def is_lopsided(self) -> bool:
        """The project has the right one all over."""
        return self.outnumbers(WHATEVER_THE_SLIP)

    @property
    def differing_parts(self) -> tuple[str, str] | None:
        """None unless they differ in just one, and are otherwise written alike."""
        _, old, new = difference(PART.findall(self.wrong), PART.findall(self.right))
        _, before, after = difference(self.wrong, self.right)
        is_alike = "".join(before + after).isalpha() and OSA.distance(self.wrong, self.right) == 1
        return (old[0].lower(), new[0].lower()) if len(old) == len(new) == 1 and is_alike else None


def is_plural(word: str, singular: str) -> bool:
    return word == singular + "s" or (word, "s") in inflect(singular)


def spellings_near(name: str, index: NameIndex) -> Iterator[str]:
    key = folded(name)
    near = process.extract(key, index.sharing_a_half(key), scorer=OSA.distance, score_cutoff=1, limit=None)
    singular_or_plural = [key[:-1] + "ies"] if key.endswith("y") else []  # other endings are one letter away
    for each in sorted({found for found, _, _ in near}.union(singular_or_plural)):
        yield from sorted(index.spellings(each))


def depending_on(changed: Iterable[str], suspects: Collection[str]) -> set[str]:
    """All are folded. A suspect is held against the names that `spellings_near` gives, and against its own parts."""
    found, choices = set[str](), list(suspects)
    for name in changed:
        near = process.extract(name, choices, scorer=OSA.distance, score_cutoff=1, limit=None)
        found.update(each for each, _, _ in near)
        found.update(each for each in choices if name in each or each == name.removesuffix("ies") + "y")
    return found


def is_wrong_case(pair: Pair) -> bool:
    """A first letter tells a class from its instance, and a name all in one case is a key, a file or a constant."""
    wrong, right = pair.wrong, pair.right
    are_mixed = all(each[1:] != each[1:].upper() and each != each.lower() for each in (wrong, right))
    return wrong.lower() == right.lower() and wrong[0] == right[0] and are_mixed and not right.istitle()


def is_parted_otherwise(pair: Pair) -> bool:
    """Libraries differ on "getFilename" and "getFileName", so the one may be another's."""
    _, old, new = difference(parts_of(pair.wrong), parts_of(pair.right))
    joined, apart = sorted((old, new), key=len)
    return len(joined) == 1 and lexicon().is_well_known(joined[0]) and all(map(lexicon().is_piece, apart))


def is_slip_alone(word: str, right: str, is_lopsided: bool) -> bool:
    """With no other part of a name to go by."""
    slip = slip_between(word, right)
    is_inside = slip in SHORTEST_ALONE and word[-1] == right[-1] and right != word[:-1] + "er"
    if is_lopsided and is_inside and len(right) >= SHORTEST_LOPSIDED and not lexicon().is_well_known(word):
        return True
    is_long_enough = slip in SHORTEST_ALONE and len(right) >= SHORTEST_ALONE[slip]
    is_other_ending = (word[:-1] == right[:-1] and slip != "next key") or right == word[:-1] + "er"  # "Flickr"
    if not is_long_enough or is_other_ending or lexicon().is_word(word):
        return False
    return slip in ("swapped", "doubled") or (slip == "next key" and is_lopsided) or not is_coined(word)


def is_in_use(word: str, meant: str) -> bool:
    """A dictionary has "manger", but docs hardly do, and they all have "manager"."""
    users = lexicon().users
    return lexicon().is_word(word) and (users(word) >= FEWEST_USERS or users(meant) < MOST_PROJECTS)


def in_code(pair: Pair) -> Verdict | None:
    wrong, right = pair.wrong, pair.right
    found = Verdict("code", wrong, "identifier", right)
    if is_wrong_case(pair):
        found = found._replace(selector=REAL_WORD) if is_parted_otherwise(pair) else found
        return found if pair.outnumbers(BY_ITSELF) else None
    if len(parts_of(wrong)) > 1 and right == wrong[:-1] + "ies":
        return found._replace(selector=REAL_WORD) if pair.outnumbers(BY_ITSELF) else None
    if not (parts := pair.differing_parts):
        return None
    word, meant = parts
    if len(parts_of(wrong)) == 1:
        return (
            found._replace(word=word)
            if is_slip_alone(word, meant, pair.is_lopsided) and pair.outnumbers(BY_ITSELF)
            else None
        )
    is_long_word = len(meant) > SHORTEST_PART and lexicon().is_well_known(meant)
    has_many_parts = len(parts_of(wrong)) >= MANY_PARTS
    slip, is_other_number = slip_between(word, meant), is_plural(word, meant) or is_plural(meant, word)
    if not slip or len(meant) < SHORTEST_PART - (slip in ("swapped", "next key") or has_many_parts):
        return None
    if not (is_in_use(word, meant) or is_other_number) and (slip != "edge" or is_long_word):
        is_meant = (slip not in ("swapped", "doubled") and is_coined(word)) or (slip == "edge" and word[1:] == meant)
        return found._replace(word=word) if not is_meant and pair.outnumbers(BESIDE_A_NON_WORD) else None
    is_likely = is_other_number or (slip != "edge" if has_many_parts else slip in (*OF_TYPING, "dropped", "added"))
    if is_likely and len(folded(wrong)) >= SHORTEST_COMPOUND and not wrong[-1].isdigit() and pair.outnumbers(BY_ITSELF):
        return found._replace(selector=REAL_WORD)
    return None


def in_prose(pair: Pair) -> Verdict | None:
    """A word that starts a sentence has a capital that the project's own need not have."""
    word, meant = pair.wrong.lower(), pair.right.lower()
    new = match_case(pair.right, pair.wrong) if pair.wrong.istitle() else pair.right
    is_written_alike = OSA.distance(pair.wrong, new) == 1 or slip_between(word, meant) == "swapped"
    if meant in ordinary_words():  # the detector knows it, and can weigh the sentence too
        return None
    if not is_written_alike or not is_slip_alone(folded(word), folded(meant), pair.is_lopsided):
        return None
    is_own = pair.usage.in_pages >= IN_PROSE * pair.times
    return Verdict("prose", pair.wrong, "spelling", new, word) if is_own else None


def judge(suspect: Suspect, elsewhere: Usage, index: NameIndex) -> Verdict | None:
    """`elsewhere` is how the rest of the project uses the suspect."""
    pairs = [
        Pair(suspect.text, right, index.usage(right), suspect.times + elsewhere.in_pages)
        for right in spellings_near(suspect.text, index)
        if right != suspect.text
    ]
    same = [pair for pair in pairs if folded(pair.right) == folded(pair.wrong)]
    # It is the project's own, in another language's manner, or as the label that a reference points to.
    if any(pair.usage.in_source or pair.right == f"_{pair.wrong}" for pair in same):
        pairs = same
    pairs.sort(key=lambda pair: -pair.usage.times)
    verdicts = [verdict for pair in pairs if (verdict := (in_prose if suspect.where == "prose" else in_code)(pair))]
    best = min(verdicts, key=lambda each: each.selector == REAL_WORD, default=None)
    return best and best._replace(where=suspect.where)
