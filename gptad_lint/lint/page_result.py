"""All that can be said of a file from its content alone. This is what the cache keeps for a file."""

from msgspec import Struct

from gptad_lint.core.candidates import Candidate, Detection
from gptad_lint.core.findings import Finding
from gptad_lint.core.names import Suspect
from gptad_lint.core.rules import MISSING_ARTICLE, selector_of
from gptad_lint.project import bare_names


class PageResult(Struct, array_like=True):
    sentences: int
    not_english: int
    skipped: str = ""
    detections: list[Detection] = []  # those with a candidate
    findings: list[Finding] = []  # one for each of their candidates, still without what depends on the project
    own_uses: dict[str, int] = {}  # how often this file has each word that bears on a candidate
    names: list[str] = []  # the words whose letter case may be a slip
    in_headings: list[str] = []  # their words and pairs of words, in lower case
    sketch: list[int] = []  # by which copies of this file are known
    comments: list[Finding] = []  # what to report of each silencing comment, if it silences nothing
    silenced_by: dict[int, list[int]] = {}  # from the index of a finding to those of comments
    is_foreign: bool = False  # most of its sentences are not in English
    suspects: list[Suspect] = []  # the names and paths to hold against the project's own


def lacking_an_article(detection: Detection, candidate: Candidate) -> str:
    """The words that this candidate would put one before, if they may be a name."""
    return bare_names.name_at(detection.sentence, candidate.start) if selector_of(candidate) == MISSING_ARTICLE else ""
