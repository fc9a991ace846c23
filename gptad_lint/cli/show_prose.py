"""`--show-prose`: the sentences that would be checked."""

from argparse import Namespace

from gptad_lint.cli.streams import name_problems, targets
from gptad_lint.core.findings import Outcome
from gptad_lint.core.text import PLACEHOLDER, Unit, words
from gptad_lint.lint.session import Session
from gptad_lint.prose.document import Document
from gptad_lint.prose.sentences import MappedSentence
from gptad_lint.report import REPORTS
from gptad_lint.report.terminal import print_json, printable, printable_path


def word_record(word: Unit, sentence: MappedSentence, document: Document) -> dict[str, object]:
    start, end = sentence.text.starts[word.start], sentence.text.ends[word.end - 1]
    written = document.source[start:end]  # with its own kind of apostrophe, unless markup runs through it
    line, column = document.position(start)
    return {"text": written if len(written) == len(word.text) else word.text, "line": line, "column": column}


def record(sentence: MappedSentence, document: Document) -> dict[str, object]:
    text = sentence.text.text
    return {
        "text": text.replace(PLACEHOLDER, "…"),
        "scope": sentence.scope,
        "words": [word_record(word, sentence, document) for word in words(text)],
    } | ({"in_code": True} if sentence.in_code else {})


def run(session: Session, args: Namespace) -> int:
    outcome, files, as_data = Outcome(), [], REPORTS[args.format].tables == "data"
    for name, document, sentences, _ in session.read_paths(targets(args), outcome):
        if as_data:
            records = [record(each, document) for each in sentences]
            files.append({"path": name, "sentences": records, "not_english": document.foreign})
            continue
        for each in sentences:
            line, column = document.position(each.text.starts[0])
            print(f"{printable_path(name)}:{line}:{column}: {printable(each.text.text)}")
    if as_data:
        print_json({"files": files, "unchecked": [problem._asdict() for problem in outcome.unchecked]})
    name_problems(outcome)
    return outcome.exit_code
