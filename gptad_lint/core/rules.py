"""The kinds of finding."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from gptad_lint.core.candidates import Candidate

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
MEND_OR_LIST = 'Mend the name. If it is right, add it to "words" in the settings.'
CODE = {
    "identifier": Rule("A name, option or path that is a slip of the project's own", "retry_limt", MEND_OR_LIST),
    "parameter": Rule(
        "A documented parameter that the function does not have",
        "@param delay, where the function has only timeout",
        "Give the parameter its name in the function, or remove its description.",
    ),
    "code-spelling": Rule("A misspelled word in code or in a string", "getMaxLenght", MEND_OR_LIST),
    "markup": Rule("Markup that does not render as it was meant to", "[the guide] (guide.md)", "Mend the markup."),
}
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
RULES = DETECTED | CODE | STYLE | UPKEEP

# A selector is a name by which settings, options and comments pick findings: a rule, or a part of one.
MISSING_ARTICLE = "missing-word.article"
REAL_WORD = "identifier.real-word"  # the slip makes another word, so the name may be meant
SHORT_GUESS = "code-spelling.guess"  # no project is known to have mended it, and it is short enough to be jargon
IN_CODE = "in-code"  # whatever stands in a sample, in inline code or in a string
SELECTORS = (*RULES, MISSING_ARTICLE, REAL_WORD, SHORT_GUESS, IN_CODE)


def default_severity(selector: str) -> Severity:
    return "warning" if selector in (REAL_WORD, SHORT_GUESS) else RULES[selector.partition(".")[0]].severity


def with_parts(selectors: Iterable[str]) -> frozenset[str]:
    chosen = set(selectors)
    return frozenset(each for each in SELECTORS if each in chosen or each.partition(".")[0] in chosen)


def selector_of(candidate: Candidate) -> str:
    """The narrowest."""
    is_article = (candidate.new or "").lower().partition(" ")[0] in ("a", "an", "the")
    return MISSING_ARTICLE if is_article and candidate.rule == "missing-word" else candidate.part or candidate.rule
