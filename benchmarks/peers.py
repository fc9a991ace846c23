"""What other checkers find in some sentences. All run on this machine."""

import asyncio
import json
import re
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from gptad_lint import Finding

CATEGORIES = ("GRAMMAR", "TYPOS", "CONFUSED_WORDS", "COLLOCATIONS", "NONSTANDARD_PHRASES")
BUILT_IN = {"EN_A_VS_AN", "ENGLISH_WORD_REPEAT_RULE", "PHRASE_REPETITION"}  # grammar rules that its XML does not list
PER_PAGE = 200
HARPER = Path(__file__).with_name("harper.mjs")


def grammar_rules(ltex: Path) -> set[str]:
    with zipfile.ZipFile(next(ltex.glob("lib/language-en-*.jar"))) as jar:
        categories = jar.read("org/languagetool/rules/en/grammar.xml").decode().split('<category id="')
    wanted = "".join(each for each in categories if each.partition('"')[0] in CATEGORIES)
    return BUILT_IN.union(re.findall(r'<rule(?:group)? [^>]*?\bid="([^"]+)"', wanted))


def finding(sentence: str, start: int, end: int, rule: str) -> Finding:
    return Finding("", 1, start + 1, 1, end + 1, rule, "", sentence[start:end])


async def diagnostics(ltex: Path, pages: list[str]) -> list[list[types.Diagnostic]]:
    client, answers = LanguageClient("benchmark", "1"), asyncio.Queue[types.PublishDiagnosticsParams]()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: answers.put_nowait(params))
    client.feature(types.WORKSPACE_CONFIGURATION)(lambda params: [{"logLevel": "severe"}])
    await client.start_io(str(ltex / "bin/ltex-ls-plus"))
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    found = []
    for number, page in enumerate(pages):
        document = types.TextDocumentItem(f"untitled:{number}.md", "markdown", 0, page)
        client.text_document_did_open(types.DidOpenTextDocumentParams(document))
        found.append(list((await answers.get()).diagnostics))
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return found


def languagetool(ltex: Path, sentences: list[str]) -> Iterator[tuple[int, Finding]]:
    rules, firsts = grammar_rules(ltex), range(0, len(sentences), PER_PAGE)
    pages = ["\n\n".join(sentences[first : first + PER_PAGE]) for first in firsts]
    for first, own in zip(firsts, asyncio.run(diagnostics(ltex, pages)), strict=True):
        for each in (each for each in own if each.code in rules):
            index, start, end = first + each.range.start.line // 2, each.range.start, each.range.end
            yield index, finding(sentences[index], start.character, end.character, str(each.code))


def codespell(sentences: list[str]) -> Iterator[tuple[int, Finding]]:
    run = subprocess.run(["codespell", "-"], input="\n".join(sentences), capture_output=True, encoding="utf-8")
    for line, word in re.findall(r"^(\d+): .*\n\t(\S+) ==> ", run.stdout, re.MULTILINE):
        for match in re.finditer(rf"\b{re.escape(word)}\b", sentence := sentences[int(line) - 1]):
            yield int(line) - 1, finding(sentence, *match.span(), "codespell")


def harper(folder: Path, sentences: list[str]) -> Iterator[tuple[int, Finding]]:
    with tempfile.TemporaryDirectory() as scratch:
        (listing := Path(scratch, "sentences.json")).write_text(json.dumps([[each] for each in sentences]), "utf-8")
        answer = subprocess.check_output(["node", HARPER, folder.resolve(), listing, "markdown"])
    for index, spans in enumerate(json.loads(answer)):
        yield from ((index, finding(sentences[index], start, end, "harper")) for start, end in spans)


def findings(sentences: list[str], ltex: Path | None, harper_folder: Path | None) -> dict[str, list[list[Finding]]]:
    """By checker. `ltex` is LTeX+'s folder, with `bin` and `lib` in it."""
    placed = {}
    if ltex:
        placed["codespell"] = list(codespell(sentences))
        placed["LanguageTool with codespell"] = [*placed["codespell"], *languagetool(ltex, sentences)]
    if harper_folder:
        placed["Harper"] = list(harper(harper_folder, sentences))
    found: dict[str, list[list[Finding]]] = {name: [[] for _ in sentences] for name in placed}
    for name, own in placed.items():
        for index, each in own:
            found[name][index].append(each)
    return found
