"""Which words are English, by the shipped word list."""

from functools import cache

from gptad_lint.core.files import MODEL_DATA

ORDINARY = 40  # a level of SCOWL's: up to it, the words of a small dictionary
MANY_PROJECTS = 15  # a rarer word is known to writers of docs if more of the training projects than this use it


@cache
def word_lists() -> tuple[list[str], list[str]]:
    """The lines of a small dictionary, which has no names, and those of the other words that many projects use."""
    lines = [line.split(maxsplit=2) for line in (MODEL_DATA / "words.txt").read_text("utf-8").splitlines()]
    shared = [words for level, projects, words in lines if int(level) > ORDINARY and int(projects) > MANY_PROJECTS]
    return [words for level, _, words in lines if int(level) <= ORDINARY], shared


@cache
def ordinary_words() -> frozenset[str]:
    return frozenset(" ".join(word_lists()[0]).split())


@cache
def english_words() -> frozenset[str]:
    return ordinary_words().union(" ".join(word_lists()[1]).split())
