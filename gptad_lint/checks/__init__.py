"""Rules that need no model, and that read a sentence together with the page around it."""

from collections.abc import Sequence

from gptad_lint.checks import brackets, marks, sentence_edges, wrong_words
from gptad_lint.checks.outline import Outline
from gptad_lint.core.candidates import Detection
from gptad_lint.core.findings import Fault
from gptad_lint.prose.document import Document
from gptad_lint.prose.sentences import MappedSentence


def of_sentences(document: Document, sentences: Sequence[MappedSentence]) -> list[Detection]:
    """One for each of these sentences, which are some or all of the document's."""
    outline, found = Outline(document), []
    unmatched = brackets.unmatched(outline)
    for sentence in sentences:
        candidates = (
            *marks.check(sentence, document),
            *brackets.check(sentence, unmatched),
            *sentence_edges.check(sentence, outline),
            *wrong_words.check(sentence, document.source),
        )
        found.append(Detection(sentence.text.text, candidates, is_by_rule=True) if candidates else Detection())
    return found


def of_parser(document: Document) -> list[Fault]:
    """Those that need no word from the project. What may be no prose at all need not be markup either."""
    doubtful = document.mask(document.parsed.doubtful) if document.parsed.faults else b""
    own = (each for each in document.parsed.faults if not each.unless_defined)
    return [each for each in own if each.selector != "markup" or not doubtful[each.start]]
