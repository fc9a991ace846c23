"""What a kind of edit is."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from gptad_lint.core.rules import ErrorFamily
from gptad_lint.core.text import match_case
from gptad_lint.detectors.english import Phrase
from gptad_lint.detectors.repair import messages
from gptad_lint.detectors.repair.edits import Edit, Replacement
from gptad_lint.detectors.repair.kinds.synthesis import Slip, SyntheticError, Usage
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.messages import Explanation, Wording
from gptad_lint.detectors.repair.sentence import TokenizedSentence

if TYPE_CHECKING:
    from gptad_lint.detectors.repair.kinds import TagSet


class Context(NamedTuple):
    """The sentence that edits are proposed for, and what is known of English."""

    sentence: TokenizedSentence
    lexicon: Lexicon
    tags: "TagSet"

    def replacements(self, index: int, others: Iterable[str], tag: str) -> Iterator[Edit]:
        """An edit for each of these phrases that is in common use, and that this tag is the one for."""
        old = (self.sentence.words[index],)
        for other in others:
            new = tuple(other.split())
            if all(map(self.lexicon.is_usual, new)) and self.tags.tag_for(old, new, self.lexicon) == tag:
                yield Edit(index, index + 1, new, tag)


class EditKind:
    """A subclass sets `tag`, and writes `describes`, `propose` and at least one source of synthetic errors."""

    tag: str
    family: ErrorFamily = "words"
    rule = ""  # where all its edits have one
    needs_a_plain_word = True  # whether it is proposed only for an ordinary word

    # Its tags

    def tags(self) -> Sequence[str]:
        return (self.tag,)

    def describes(self, old: Phrase, new: Phrase, lexicon: Lexicon) -> bool:
        """Whether turning `old` into `new` is an edit of this kind."""
        raise NotImplementedError

    def tag_for(self, old: Phrase, new: Phrase, lexicon: Lexicon) -> str | None:
        """A kind with several tags writes this in place of `describes`."""
        return self.tag if self.describes(old, new, lexicon) else None

    def categories(self) -> Sequence[str]:
        """The reranker has one input for each of these, which tells it what sort of edit it sees."""
        return self.tags()

    def category(self, edit: Edit, old: str) -> str:
        return edit.tag

    # How it is proposed and applied

    def propose(self, context: Context, index: int, tag: str) -> Iterable[Edit]:
        """The edits worth trying where the tagger gives this tag to a unit."""
        return ()

    def apply(self, edit: Edit, sentence: TokenizedSentence) -> Replacement:
        here = sentence.units[edit.first]
        return Replacement(here.start, sentence.units[edit.last - 1].end, match_case(" ".join(edit.new), here.text))

    # Its rule and its message

    def explain(self, edit: Edit, wording: Wording, lexicon: Lexicon) -> Explanation:
        return messages.for_replacement(edit, wording, lexicon)

    # How writers get it wrong. Training draws from these, and labels each error with `TagSet.tag_for`.

    def word_errors(self, word: str, usage: Usage) -> Iterable[SyntheticError]:
        return ()

    def pair_errors(self, first: str, second: str, usage: Usage) -> Iterable[SyntheticError]:
        return ()

    def phrase_errors(self, phrase: Phrase, usage: Usage) -> Iterable[SyntheticError]:
        """For three or more plain words from some place on. Unlike the others, this is not cached, so keep it quick."""
        return ()

    def gap_errors(self, usage: Usage) -> Iterable[SyntheticError]:
        """For any space between two units."""
        return ()

    def slips(self, sentence: TokenizedSentence, usage: Usage, random: Random) -> Iterable[Slip]:
        """Errors in marks and capitals, which get this kind's own tag."""
        return ()
