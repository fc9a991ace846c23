"""What the words before a place say about a comma there. It is a guess from word classes, and no parse."""

from typing import Literal

from gptad_lint.detectors.english import Phrase, words
from gptad_lint.detectors.english.tables import word_class

OPENERS = frozenset(tuple(opener.split("-")) for opener in word_class("openers"))
SUBORDINATORS = word_class("subordinators")
CLAUSE_PRONOUNS = words.SUBJECT_PRONOUNS | word_class("clause pronouns")
CLAUSE_STARTS = CLAUSE_PRONOUNS | word_class("other clause starts")
FINITE_VERBS = words.MODALS | word_class("singular verbs") | word_class("plural verbs")
BEFORE_AN_OPENING_CLAUSE = frozenset({"and", "but", "so", "or", "that", "then", "now", "even", "thus", "also"})
SHORTEST_CLAUSE = 2  # units, as in "If set"
Role = Literal["opener", "clause", "other"]


def since_last_mark(before: Phrase) -> Phrase:
    """The units after the last comma, colon or semicolon."""
    start = max((at + 1 for at, unit in enumerate(before) if unit[-1] in ",;:"), default=0)
    return before[start:]


def opens_with_a_clause(stretch: Phrase) -> bool:
    """Whether a dependent clause is open, and the main clause that it leads to is still to come."""
    if stretch[:1] == ("to",) or stretch[:3] == ("in", "order", "to"):
        return True
    return any(
        word in SUBORDINATORS and (at == 0 or (stretch[at - 1] in BEFORE_AN_OPENING_CLAUSE and word != "as"))
        for at, word in enumerate(stretch[: len(stretch) - SHORTEST_CLAUSE + 1])
    )


def role_of_comma(before: Phrase) -> Role:
    """Of one that follows these units."""
    stretch = since_last_mark(before)
    if stretch in OPENERS:
        return "opener"
    return "clause" if opens_with_a_clause(stretch) else "other"
