"""`--show-prose`: the sentences that would be checked."""

from argparse import Namespace

from gptad_lint.commands.inputs import name_problems, sources_from
from gptad_lint.errors import UncheckableError
from gptad_lint.files import decode
from gptad_lint.findings import Outcome, Problem
from gptad_lint.prose.document import Document, extract
from gptad_lint.prose.sentences import Sentence
from gptad_lint.report.terminal import print_json, printable, printable_path
from gptad_lint.text import PLACEHOLDER, Unit, words


def word_record(word: Unit, sentence: Sentence, document: Document) -> dict[str, object]:
    start, end = sentence.text.starts[word.start], sentence.text.ends[word.end - 1]
    written = document.source[start:end]  # with its own kind of apostrophe, unless markup runs through it
    line, column = document.position(start)
    return {"text": written if len(written) == len(word.text) else word.text, "line": line, "column": column}


def record(sentence: Sentence, document: Document) -> dict[str, object]:
    text = sentence.text.text
    return {
        "text": text.replace(PLACEHOLDER, "…"),
        "scope": sentence.scope,
        "words": [word_record(word, sentence, document) for word in words(text)],
    }


def run(args: Namespace) -> int:
    outcome, files = Outcome(), []
    for source in sources_from(args, outcome):
        try:
            document, counts = extract(decode(source.read()).text, source.syntax), source.line_filter()
        except UncheckableError as error:
            outcome.unchecked.append(Problem(source.name, str(error)))
            continue
        sentences = [each for each in document.sentences if not counts or counts(document.lines(each))]
        if args.format == "json":
            records = [record(each, document) for each in sentences]
            files.append({"path": source.name, "sentences": records, "not_english": document.foreign})
            continue
        for each in sentences:
            line, column = document.position(each.text.starts[0])
            print(f"{printable_path(source.name)}:{line}:{column}: {printable(each.text.text)}")
    if args.format == "json":
        print_json({"files": files, "unchecked": [problem._asdict() for problem in outcome.unchecked]})
    name_problems(outcome)
    return outcome.exit_code
