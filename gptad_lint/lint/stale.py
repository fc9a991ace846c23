"""Find the accepted findings whose words are gone, so that the same error cannot come back unseen."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from gptad_lint.core.files import digest, display, read_text
from gptad_lint.core.findings import Finding, Outcome
from gptad_lint.core.rules import UNUSED_ACCEPTED
from gptad_lint.core.text import PLACEHOLDER, units
from gptad_lint.lint.run import Checked, Run
from gptad_lint.lint.sources import Source
from gptad_lint.project import accepted
from gptad_lint.project.accepted import Entry
from gptad_lint.project.allowance import Allowance
from gptad_lint.project.workspace import ACCEPTED_FILE
from gptad_lint.prose import formats


def occurrences(run: Run, page: Checked, contexts: Collection[str]) -> Counter[str]:
    """How many findings the page could have with each. This depends on no profile and no device.

    A context is a few units on each side of its finding, so only one that is a whole sentence can serve several.
    """
    source, wanted = page.source, sorted(contexts)
    key = digest(run.pipelines.parsing_version, source.form, page.content, wanted)
    if (counts := run.store.get(key, list[int])) is None:
        from gptad_lint.prose.inline import without_bare_code

        document = source.page(source.read()).document
        prose = "\n".join(without_bare_code(block.text).text for block in document.parsed.blocks)
        whole = " ".join(document.source.split())
        room = {each.text.text: len(units(each.text.text)) for each in document.sentences if each.text.text in contexts}
        counts = [max(prose.count(context), whole.count(context)) * room.get(context, 1) for context in wanted]
        run.store.put({key: counts})
    return Counter(dict(zip(wanted, counts, strict=True)))


def surplus(entries: Counter[Entry], found: Counter[str]) -> Counter[Entry]:
    return +Counter({entry: count - found[entry.context] for entry, count in entries.items()})


def stale_in(run: Run, root: Path, pages: Sequence[Checked], is_whole_project: bool) -> Counter[Entry]:
    """The entries of a page that is gone may cover any other, so they are judged only where all have been read."""
    entries = accepted.read(root / ACCEPTED_FILE)
    allowance = Allowance(root, entries, run.workspace.repository(root))
    by_page: dict[str, Counter[Entry]] = defaultdict(Counter)
    for entry, count in entries.items():
        by_page[entry.path][entry] = count
    stale: Counter[Entry] = Counter()
    for page in pages:
        if own := by_page.get(allowance.name(page.source.path)):
            stale += surplus(own, occurrences(run, page, {entry.context for entry in own}))
    reads_code = any(page.source.form.is_code for page in pages)
    gone = [name for name in allowance.gone if reads_code or formats.is_page(Path(name))] if is_whole_project else []
    if homeless := sum((by_page[name] for name in gone), Counter()):
        contexts = {entry.context for entry in homeless}
        stale += surplus(homeless, sum((occurrences(run, page, contexts) for page in pages), Counter()))
    return stale


def find(run: Run, pages: Sequence[Checked], outcome: Outcome) -> dict[Path, Counter[Entry]]:
    """By the file that holds them. Only whole files on disk are judged, and none for a commit or an editor."""
    by_root: dict[Path, list[Checked]] = defaultdict(list)
    for page in pages:
        source = page.source
        if source.content is None and not source.changes and UNUSED_ACCEPTED not in run.choices(source).disabled:
            by_root[run.workspace.project_root(source.path.parent)].append(page)
    is_complete = not outcome.unchecked and not run.options.exclude and sum(map(len, by_root.values())) == len(pages)
    found = {
        root / ACCEPTED_FILE: stale_in(run, root, own, is_complete and any(map(root.is_relative_to, run.folders)))
        for root, own in ({} if run.options.hook or run.options.commit_msg else by_root).items()
    }
    return {file: stale for file, stale in found.items() if stale}


def findings(run: Run, file: Path, stale: Counter[Entry]) -> Iterator[Finding]:
    """Each at its entry's line."""
    lines: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for number, line in enumerate(read_text(file).split("\n"), 1):
        lines[line.strip(" ,\r")].append((number, line))
    for entry, count in sorted(stale.items()):
        path, text = file.parent / entry.path, accepted.line_for(entry)
        words = entry.context.replace(PLACEHOLDER, "…")
        message = f'{entry.path} no longer has "{words}", which this entry accepts.'
        severity = run.choices(Source(path, formats.for_text(path))).severity_of(UNUSED_ACCEPTED)
        found = Finding(display(file), 1, 1, 1, 1, UNUSED_ACCEPTED, message, "", fixable=True, severity=severity)
        for number, line in lines[text][-count:]:
            start = line.index(text)
            place = {"line": number, "column": start + 1, "end_line": number, "end_column": start + len(text) + 1}
            in_bytes = start + 1, start + len(text.encode(errors="replace")) + 1
            yield replace(found, **place, text=text, before=line[:start], sentence=text, byte_columns=in_bytes)
        yield from [found] * (count - len(lines[text]))  # someone has laid the file out differently


def report(run: Run, pages: Sequence[Checked], outcome: Outcome) -> None:
    for file, stale in find(run, pages, outcome).items():
        outcome.findings += findings(run, file, stale)


def drop(run: Run, pages: Sequence[Checked], outcome: Outcome) -> None:
    for file, stale in find(run, pages, outcome).items():
        outcome.fixed += findings(run, file, stale)
        with accepted.editing(file) as entries:
            entries -= stale
