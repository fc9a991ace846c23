"""The kinds of finding."""

from typing import NamedTuple


class Rule(NamedTuple):
    summary: str
    example: str
    advice: str = "Mend the sentence. If it is right, keep it with gptad-lint --fix --interactive, or with a comment."


DETECTED = {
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
STYLE = {
    "term": Rule("A term that the project avoids", "e-mail, where its settings ask for email"),
    "dialect": Rule("A spelling of the other dialect", "colour, where the settings ask for American"),
    "name-case": Rule("A name in another letter case than the project's own", "Postgresql, where it writes PostgreSQL"),
}
RULES = DETECTED | STYLE
FIXABLE = ("spelling", "repeated-word")  # the only rules of a detector whose suggestions `--fix` may apply
UNUSED_COMMENT = "unused-comment"  # asked for by an option of its own, and never silenced
ALL_RULES = RULES | {
    UNUSED_COMMENT: Rule(
        "A comment that silences nothing", "ignore-next before a correct sentence", "Remove the comment."
    )
}
