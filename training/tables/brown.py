"""Count the words of the Brown corpus, through NLTK, for the frequency detectors."""

from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

from nltk.corpus import brown

from gptad_lint.core.errors import LintError
from gptad_lint.evaluation.items import rejoin


def require_corpus() -> None:
    try:
        brown.ensure_loaded()
    except LookupError as error:
        raise LintError("NLTK lacks the Brown corpus; run python -m nltk.downloader brown, or set NLTK_DATA") from error


def build(file: Path) -> None:
    """Each line holds a count and, between tabs, the words that have it. A space before a word is part of it."""
    counts: Counter[str] = Counter()
    for sentence in brown.sents():
        text, spans = rejoin(sentence)
        ends = [0, *(end for _, end in spans)]
        counts.update(text[start:end] for start, end in pairwise(ends))
    by_count = defaultdict(list)
    for word, count in sorted(counts.items()):
        by_count[count].append(word)
    lines = ("\t".join([str(count), *words]) + "\n" for count, words in sorted(by_count.items(), reverse=True))
    file.write_text("".join(lines), "utf-8")
