"""What a detector is given, and what it gives back."""

from typing import Literal, NamedTuple

from msgspec import Struct

# A terse sentence may leave out small words. A fragment has no grammar to judge.
Scope = Literal["full", "terse", "fragment"]
# Why a fix is right, where its sentence shows that: a slip that is known to be one, or the only repair of a word.
FixSafety = Literal["known", "only"] | None
USES = (0, 1, 2, 3, 5, 10, 25)  # steps in how often the rest of the project uses a word


class Sentence(NamedTuple):
    text: str
    scope: Scope


class TokenScore(Struct, frozen=True, array_like=True):
    """A span of a sentence, and how suspect it is, from 0 to 1."""

    start: int
    end: int
    score: float


class Candidate(Struct, frozen=True, array_like=True):
    """Characters `start` to `end` of a sentence should perhaps be `new`."""

    start: int
    end: int
    new: str | None
    rule: str
    message: str
    scores: tuple[float, ...]  # one for each step of `USES` where `word` is set, and otherwise one
    word: str = ""  # a rare word, or a plural with the word after it, to look up in the project
    fix_safety: FixSafety = None
    singular: str = ""  # of `word`; its uses count too
    part: str = ""  # the selector of the part of its rule that it belongs to


class Detection(Struct, frozen=True, array_like=True):
    """On a sentence with no candidate it is empty, so that the cache holds none of that sentence's text."""

    sentence: str = ""
    candidates: tuple[Candidate, ...] = ()
    token_scores: tuple[TokenScore, ...] = ()
    is_by_rule: bool = False  # its candidates need no model, and one with a score of 1 meets no threshold
