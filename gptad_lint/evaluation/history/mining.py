"""Mine commits for sentences in which words were mended. `--history` and the training data both come from here."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from functools import partial
from typing import NamedTuple

from rapidfuzz import fuzz, process

from gptad_lint.core.errors import UncheckableError, contained
from gptad_lint.core.files import decode
from gptad_lint.core.text import STRAIGHT
from gptad_lint.core.workers import Job, Workers
from gptad_lint.detectors.english import Phrase
from gptad_lint.evaluation.history.word_fixes import WordFix, kind_of, word_fixes
from gptad_lint.project.history import Commit, History, Modified
from gptad_lint.prose.document import Document, extract
from gptad_lint.prose.formats import Format
from gptad_lint.prose.sentences import MappedSentence

SPEAKS_OF_FIXES = re.compile(
    r"(?i)\b(?:typo|spell|misspel|gramm|wording|proof.?read|copy.?edit|codespell|(?:missing|duplicated?|extra) word)"
)
WORD = re.compile(r"[\w']+")
# A change whose message does not say so is taken for proofreading if this share of it is fixes.
LEAST_SHARE_OF_FIXES = 0.5
MOST_WORDS_COMPARED = 2000  # on the changed lines. Past this, only a commit's message can make it worth parsing.
LEAST_LIKENESS = 70  # percent, between a sentence and its mended form; three words with one wrong come to about this
MOST_REWRITTEN = 200  # sentences in a row. Pairing them is quadratic, and so many are no proofreading.
LONGEST_SENTENCE = 1000  # characters; a longer one is a list or a table that has run together


class Version(NamedTuple):
    document: Document
    sentence: MappedSentence

    @property
    def text(self) -> str:
        return self.sentence.text.text


class Pair(NamedTuple):
    commit: str
    name: str  # of the file, from the top of the repository
    bad: Version
    good: Version
    fixes: list[WordFix]


def words_on(lines: Counter[str]) -> Phrase:
    return tuple(WORD.findall(" ".join(lines.elements()).translate(STRAIGHT).lower()))


def may_hold_fixes(old: str, new: str, is_announced: bool) -> bool:
    """A look at the raw lines that differ, since parsing both versions of every file would take many times as long."""
    old_lines, new_lines = Counter(old.splitlines()), Counter(new.splitlines())
    before, after = words_on(old_lines - new_lines), words_on(new_lines - old_lines)
    if not before or not after or before == after:
        return False
    if len(before) + len(after) > MOST_WORDS_COMPARED:
        return is_announced
    if sorted(before) == sorted(after):  # words were swapped
        return True
    are_fixes = [
        bool(kind_of(before[:first], before[first:last], after[new_first:new_last]))
        for change, first, last, new_first, new_last in SequenceMatcher(None, before, after, False).get_opcodes()
        if change != "equal"
    ]
    return any(are_fixes) if is_announced else sum(are_fixes) >= LEAST_SHARE_OF_FIXES * len(are_fixes)


def changed_sentences(old: Document, new: Document) -> Iterator[tuple[MappedSentence, MappedSentence | None]]:
    """Each sentence that is gone, with the one most like it among those that took its place."""
    old_texts, new_texts = ([each.text.text for each in document.sentences] for document in (old, new))
    for change, first, last, new_first, new_last in SequenceMatcher(None, old_texts, new_texts).get_opcodes():
        if change != "replace" or max(last - first, new_last - new_first) > MOST_REWRITTEN:
            continue
        choices = {index: new_texts[index] for index in range(new_first, new_last)}
        for index in range(first, last):
            if old_texts[index] not in choices.values() and len(old_texts[index]) <= LONGEST_SENTENCE:
                match = process.extractOne(old_texts[index], choices, scorer=fuzz.ratio, score_cutoff=LEAST_LIKENESS)
                yield old.sentences[index], new.sentences[match[2]] if match else None


def pairs_in(commit: str, name: str, form: Format, texts: tuple[str, str], is_announced: bool) -> list[Pair]:
    pairs, touched = [], 0
    with suppress(UncheckableError), contained():  # an old version that cannot be read holds no fix that we could find
        old, new = (extract(text, form._replace(reads_code=False)) for text in texts)
        for bad, good in changed_sentences(old, new):
            touched += 1
            if good and (fixes := word_fixes(bad.text.text, good.text.text)):
                pairs.append(Pair(commit, name, Version(old, bad), Version(new, good), fixes))
    return pairs if is_announced or len(pairs) >= LEAST_SHARE_OF_FIXES * touched else []


def job_for(history: History, commit: Commit, file: Modified, form: Format) -> Job[None, list[Pair]] | None:
    """None where the change can hold no fix."""
    old, new = (history.content(each, form.largest) for each in (file.old_id, file.new_id))
    is_announced = bool(SPEAKS_OF_FIXES.search(commit.message))
    with suppress(UncheckableError), contained():
        if old and new and may_hold_fixes(*(texts := (decode(old).text, decode(new).text)), is_announced):
            return Job(None, partial(pairs_in, commit.id, file.name, form, texts, is_announced), len(old) + len(new))
    return None


def mine(
    history: History, commits: Iterable[Commit], form_of: Callable[[str], Format | None], workers: Workers
) -> Iterator[Pair]:
    """Of the files that `form_of` gives a format for. A change counts once, and not if it was later undone."""
    seen: set[frozenset[str]] = set()
    files = ((commit, file, form) for commit in commits for file in commit.files if (form := form_of(file.name)))
    for _, pairs in workers.map(filter(None, (job_for(history, *each) for each in files))):
        for pair in pairs():
            if (key := frozenset((pair.bad.text, pair.good.text))) not in seen:
                seen.add(key)
                yield pair
