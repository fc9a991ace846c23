"""The kinds of finding."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

# Mechanics are punctuation, hyphens and capitals. Each family has its own labels, reranker and calibration.
ErrorFamily = Literal["words", "mechanics"]
FAMILIES: tuple[ErrorFamily, ...] = ("words", "mechanics")
Severity = Literal["error", "warning"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning")


class Rule(NamedTuple):
    summary: str
    example: str
    advice: str = "Mend the sentence. If it is right, keep it with gptad-lint --fix --interactive, or with a comment."
    severity: Severity = "error"


WORDS = {
    "spelling": Rule(
        "A misspelled word", "you will recieve it", 'Mend the word. If it is right, add it to "words" in the settings.'
    ),
    "repeated-word": Rule("A word or phrase typed twice", "open the the file"),
    "word-form": Rule("The wrong form of a word: number, tense or agreement", "it will be send"),
    "wrong-word": Rule("A real word where a similar one is meant", "faster then before"),
    "article": Rule('The wrong one of "a" and "an"', "use a editor"),
    "missing-word": Rule("A small word left out", "you need restart it"),
    "extra-word": Rule("A word left over", "you should to run it"),
    "word-order": Rule("Two words the wrong way round", "the next step to is"),
    "unlikely-word": Rule("A word that the model finds improbable, with no repair to offer", "restart the banana"),
}
MECHANICS = {
    "punctuation": Rule("A space or a mark that is plainly wrong", "see the guide , then run it.."),
    "comma": Rule("A comma that is missing, left over, or joins two sentences", "However it stops", severity="warning"),
    "hyphen": Rule("A hyphen that is missing or left over", "a third party library", severity="warning"),
    "capital": Rule("A capital that is missing or left over", "We host on github", severity="warning"),
}
DETECTED = WORDS | MECHANICS
NEED_A_MODEL = DETECTED.keys() - {"punctuation"}
STYLE = {
    "term": Rule("A term that the project avoids", "e-mail, where its settings ask for email"),
    "dialect": Rule("A spelling of the other dialect", "colour, where the settings ask for American"),
    "name-case": Rule("A name in another letter case than the project's own", "Postgresql, where it writes PostgreSQL"),
    "heading-case": Rule("A heading in the other case", "Getting Started, where the settings ask for sentence case"),
}
FIXABLE = ("spelling", "repeated-word")  # the only rules of a detector whose suggestions `--fix` may apply
# These two are about other findings, and cannot be silenced or accepted.
UNUSED_COMMENT, UNUSED_ACCEPTED = "unused-comment", "unused-accepted"
UPKEEP = {
    UNUSED_COMMENT: Rule(
        "A comment that silences nothing", "ignore-next before a correct sentence", "Remove the comment."
    ),
    UNUSED_ACCEPTED: Rule(
        "An accepted finding whose words are gone",
        "an entry for a typo that has been mended",
        "Run gptad-lint --fix, which drops the entry.",
        "warning",
    ),
}
RULES = DETECTED | STYLE | UPKEEP

# A selector is a name by which settings, options and comments pick findings: a rule, or a part of one.
MISSING_ARTICLE = "missing-word.article"
SELECTORS = (*RULES, MISSING_ARTICLE)


def with_parts(selectors: Iterable[str]) -> frozenset[str]:
    chosen = set(selectors)
    return frozenset(each for each in SELECTORS if each in chosen or each.partition(".")[0] in chosen)


def selector_of(rule: str, new: str | None) -> str:
    """The narrowest, for a finding of this rule that suggests these words."""
    is_article = rule == "missing-word" and (new or "").lower().partition(" ")[0] in ("a", "an", "the")
    return MISSING_ARTICLE if is_article else rule
