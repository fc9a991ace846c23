"""The road from sources to findings."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from gptad_lint import profiles
from gptad_lint.engine import Engine
from gptad_lint.filters import findings_of
from gptad_lint.findings import Finding, Outcome
from gptad_lint.model.machine import Request
from gptad_lint.project import vocabulary
from gptad_lint.project.accepted import Accepted
from gptad_lint.project.cache import Cache
from gptad_lint.project.settings import Choices, project_root, settings_for
from gptad_lint.report.progress import progress
from gptad_lint.scanning import Scanned, Scanner
from gptad_lint.sources import Source


@dataclass(frozen=True)
class Options:
    """What the command line says. It wins over a project's settings."""

    profile: Path | None = None
    detector: str | None = None
    model: str | None = None
    request: Request = Request()
    disable: frozenset[str] = frozenset()
    enable: frozenset[str] = frozenset()
    unused_comments: bool = False
    use_accepted: bool = True


class Checked(NamedTuple):
    source: Source
    content: bytes  # a digest of what was read
    findings: list[Finding]


class Linter:
    def __init__(self, options: Options, store: Cache) -> None:
        self.options, self.store = options, store
        self.engines: dict[Path | None, Engine] = {}
        self.accepted = cache(Accepted)

    def choices(self, source: Source) -> Choices:
        options, own = self.options, settings_for(source.path.parent).choices_for(source.path)
        return Choices(options.profile or own.profile, (own.disabled - options.enable) | options.disable, own.words)

    def engine(self, file: Path | None) -> Engine:
        if file not in self.engines:
            profile = profiles.choose(file, self.options.detector, self.options.model)
            self.engines[file] = Engine(profile, self.options.request, self.store)
        return self.engines[file]

    def accepted_for(self, source: Source) -> Accepted:
        return self.accepted(project_root(source.path.parent))

    def scan(self, sources: Sequence[Source], outcome: Outcome) -> list[Scanned]:
        groups = defaultdict(list)
        for source in sources:
            groups[self.choices(source).profile].append(source)
        with progress("Checking", len(sources)) as advance:
            scanned = [
                each
                for file, group in groups.items()
                for each in Scanner(self.engine(file), advance).scan(group, outcome.unchecked)
            ]
        outcome.files = len(scanned)
        outcome.sentences = sum(each.scan.sentences for each in scanned)
        outcome.not_english = sum(each.scan.not_english for each in scanned)
        outcome.scored = sum(engine.scored for engine in self.engines.values())
        outcome.device = next((engine.hardware.device for engine in self.engines.values()), None)
        return sorted(scanned, key=lambda each: each.source.path)

    def check(self, sources: Sequence[Source], outcome: Outcome) -> list[Checked]:
        scanned = self.scan(sources, outcome)
        wanted: dict[Path, set[str]] = defaultdict(set)
        for source, _, scan, _ in scanned:
            words = (lead.suspect.word for flagged in scan.flagged for lead in flagged.leads)
            wanted[vocabulary.scope(source.path)].update(filter(None, words))
        changed = {source.path: source.content for source in sources if source.content is not None}
        vocabularies = {root: vocabulary.Vocabulary(root, words, changed) for root, words in wanted.items()}
        checked = []
        for source, content, scan, unscored in scanned:
            choices = self.choices(source)
            uses_outside = partial(vocabularies[vocabulary.scope(source.path)].uses_outside, source.path)
            found, unused = findings_of(source.name, scan, self.engine(choices.profile).profile, choices, uses_outside)
            if self.options.use_accepted:
                new = self.accepted_for(source).new_among(source.path, found, unscored or [])
                outcome.accepted += len(found) - len(new)
                found = new
            if self.options.unused_comments and unscored is None:
                found = sorted(found + unused, key=lambda each: each.place)
            checked.append(Checked(source, content, found))
        outcome.findings = [finding for each in checked for finding in each.findings]
        return checked

    def accept_existing(self, sources: Sequence[Source], folders: Sequence[Path], outcome: Outcome) -> list[Path]:
        """Replace the entries of these files, and drop those of files gone from these folders."""
        stores = {self.accepted(project_root(folder)): None for folder in folders}
        checked = self.check(sources, outcome)
        for store in stores:
            for folder in folders:
                store.forget_missing(folder)
        for source, _, findings in checked:
            stores[store := self.accepted_for(source)] = None
            store.forget(source.path)
            store.add(source.path, findings)
        for store in stores:
            store.save()
        outcome.accepted, outcome.findings = len(outcome.findings), []
        return [store.file for store in stores]
