"""The kinds of finding."""

RULES = {
    "spelling": "A misspelled word",
    "repeated-word": "A word or phrase typed twice",
    "word-form": "The wrong form of a word: number, tense or agreement",
    "wrong-word": "A real word where a similar one is meant",
    "article": 'The wrong one of "a" and "an"',
    "missing-word": "A small word left out",
    "extra-word": "A word left over",
    "word-order": "Two words the wrong way round",
    "unlikely-word": "A word that the model finds improbable, with no repair to offer",
}
FIXABLE = ("spelling", "repeated-word")  # the only rules whose suggestions `--fix` may apply
UNUSED_COMMENT = "unused-comment"
