"""A repository's sentences and fixes as rows, through the linter's own extraction."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gptad_lint.core.errors import UncheckableError, contained
from gptad_lint.core.files import decode
from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.core.workers import Workers
from gptad_lint.evaluation.history.mining import Version, mine
from gptad_lint.project.history import History
from gptad_lint.prose import formats
from gptad_lint.prose.document import extract
from training.data.rows import Row

MOST_FIXES = 2  # in one sentence. With more, it was probably rewritten.
LONGEST_CODE = 200  # characters that are kept of a piece of code
WHOLE_SENTENCE = re.compile(rf"[A-Z{PLACEHOLDER}]\S*(?: \S+){{3,}}[.!?:]")


def page_format(name: str) -> formats.Format | None:
    return formats.for_file(Path(name)) if formats.is_page(Path(name)) else None


def pieces(version: Version) -> list[str]:
    """Each character of a sentence, with its code put back in backticks. Words in code count as a project's own."""
    text = version.sentence.text
    found: list[str] = []
    for char, start, end in zip(text.text, text.starts, text.ends, strict=True):
        if char == PLACEHOLDER:
            code = " ".join(version.document.source[start:end].replace("`", " ").split())[:LONGEST_CODE] or "code"
            # Two pieces of code with nothing between them would read as one, so an invisible joiner parts them.
            char = ("\u2060" if found and found[-1].endswith("`") else "") + f"`{code}`"
        found.append(char)
    return found


def is_whole(version: Version) -> bool:
    """Whether it is plainly a sentence, and so fit to stand as an example of correct English."""
    text = version.text
    return bool(WHOLE_SENTENCE.fullmatch(text)) and text.count("(") == text.count(")")


def current(history: History, commit: str, as_code: bool) -> Iterator[tuple[str, Version]]:
    """Each sentence of its pages or of its source files, with the file's name. Copies of a file count once."""
    for content_id, name in {content_id: name for name, content_id in history.files(commit).items()}.items():
        form = formats.for_file(Path(name))
        if form and form.is_code == as_code and (data := history.content(content_id, form.largest)):
            sentences = []
            with suppress(UncheckableError), contained():
                document = extract(decode(data).text, form._replace(reads_code=False))
                sentences = [(name, Version(document, each)) for each in document.sentences]
            yield from sentences


def fixed(history: History, commit: str, repo: str) -> Iterator[Row]:
    for pair in mine(history, history.commits(history.commit_ids(commit)), page_format, Workers()):
        if len(pair.fixes) <= MOST_FIXES and is_whole(pair.bad):
            bad = pieces(pair.bad)
            edits = [
                fix._asdict() | {"start": len("".join(bad[: fix.start])), "end": len("".join(bad[: fix.end]))}
                for fix in pair.fixes
            ]
            texts = {"bad": "".join(bad), "good": "".join(pieces(pair.good))}
            yield {
                "repo": repo,
                "commit": pair.commit,
                "path": pair.name,
                **texts,
                "edits": edits,
                "kind": edits[0]["kind"],
            }
