"""One call's road from sources to findings."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.findings import Finding, Outcome, Problem
from gptad_lint.core.progress import Listener, Progress
from gptad_lint.core.rules import DETECTED
from gptad_lint.detectors.house import House
from gptad_lint.lint.cache import Cache, default_folder
from gptad_lint.lint.house import merged, scan_by
from gptad_lint.lint.options import Options
from gptad_lint.lint.readers import Readers
from gptad_lint.lint.scanning import Scanned, Scanner
from gptad_lint.lint.select import choose_all, chooser, select
from gptad_lint.lint.sources import Source
from gptad_lint.lint.verdicts import Judge, with_threshold
from gptad_lint.project import accepted, vocabulary
from gptad_lint.project.allowance import Allowance
from gptad_lint.project.profiles import Profiles
from gptad_lint.project.settings import Choices
from gptad_lint.project.workspace import ACCEPTED_FILE, Workspace
from gptad_lint.prose import formats


class Checked(NamedTuple):
    source: Source
    content: bytes  # a digest of what was read
    findings: list[Finding]
    unscored: list[str] | None
    unused_comments: list[Finding]


class Run:
    def __init__(
        self, options: Options, workspace: Workspace, profiles: Profiles, readers: Readers, listener: Listener
    ) -> None:
        self.options, self.workspace, self.profiles = options, workspace, profiles
        self.readers, self.listener = readers, listener
        self.cache_folder = None if options.no_cache else default_folder()
        self.store = Cache(self.cache_folder)
        self.judges: dict[tuple[Path | None, float | None, bool], Judge] = {}
        self.scope = cache(partial(vocabulary.scope, workspace, is_page=formats.is_page))

    def close(self) -> None:
        self.store.close()

    def choices(self, source: Source) -> Choices:
        options, own = self.options, self.workspace.settings(source.path.parent).choices_for(source.path)
        return own.then(Choices(options.profile, options.threshold, options.disable, options.enable - options.disable))

    def judge(self, choices: Choices) -> Judge:
        is_idle = choices.disabled.issuperset(DETECTED)
        if (key := (choices.profile, choices.threshold, is_idle)) not in self.judges:
            profile = self.profiles.choose(choices.profile, self.options.detector, self.options.model)
            self.judges[key] = Judge(with_threshold(profile, choices.threshold), self.readers, self.store, is_idle)
        return self.judges[key]

    def allowance(self, root: Path) -> Allowance:
        return Allowance(root, accepted.read(root / ACCEPTED_FILE), self.workspace.repository(root))

    def scan(self, sources: Sequence[Source], outcome: Outcome) -> list[Scanned]:
        groups, done = defaultdict(list), 0.0
        for source in sources:
            groups[self.judge(self.choices(source))].append(source)

        def advance(files: float) -> None:
            nonlocal done
            done += files
            self.listener(Progress("check", "Checking", round(done, 6), len(sources)))

        advance(0)
        scanned = [
            each for judge, group in groups.items() for each in Scanner(judge, advance).scan(group, outcome.unchecked)
        ]
        outcome.skipped += [Problem(each.source.name, each.scan.skipped) for each in scanned if each.scan.skipped]
        scanned = [each for each in scanned if not each.scan.skipped]
        outcome.files = len(scanned)
        outcome.sentences = sum(each.scan.sentences for each in scanned)
        outcome.not_english = sum(each.scan.not_english for each in scanned)
        outcome.scored = sum(judge.scored for judge in self.judges.values())
        outcome.device = next((judge.device for judge in self.judges.values()), None)
        return sorted(scanned, key=lambda each: each.source.path)

    def vocabularies(self, scanned: Sequence[Scanned]) -> dict[Path, vocabulary.Vocabulary]:
        wanted: dict[Path, vocabulary.Wanted] = defaultdict(lambda: vocabulary.Wanted(set(), set()))
        for each in scanned:
            words, names = wanted[self.scope(each.source.path.parent)]
            words.update(each.scan.own_uses)
            names.update(() if "name-case" in self.choices(each.source).disabled else map(str.lower, each.scan.names))
        return {
            root: vocabulary.Vocabulary(self.workspace, root, each, self.cache_folder, formats.is_page)
            for root, each in wanted.items()
        }

    def select_in(self, scanned: Scanned, words: vocabulary.Vocabulary, with_slack: bool) -> Checked:
        source, scan, choices = scanned.source, scanned.scan, self.choices(scanned.source)
        profile, uses = self.judge(choices).profile, words.counter_for(source.path, scan.sketch)
        found, unused = select(source.name, scan, chooser(profile, with_slack), profile.fix_threshold, choices, uses)
        names = tuple((name, usual) for name in scan.names if (usual := words.usual_spelling(name)))
        if (house := House(choices.terms, choices.dialect, names)) != House():
            version = self.readers.judging_version + self.readers.parsing_version
            own, unneeded = select(
                source.name, scan_by(house, scanned, self.store, version), choose_all, 0, choices, uses
            )
            found, unused = merged(own, found), [comment for comment in unused if comment in unneeded]
        return Checked(source, scanned.content, found, scanned.unscored, unused if scanned.unscored is None else [])

    def select(self, scanned: Sequence[Scanned], with_slack: bool = False) -> list[Checked]:
        vocabularies = self.vocabularies(scanned)
        return [self.select_in(each, vocabularies[self.scope(each.source.path.parent)], with_slack) for each in scanned]

    def drop_accepted(self, pages: Sequence[Checked], outcome: Outcome) -> None:
        allowance = cache(self.allowance)
        held = [(allowance(self.workspace.project_root(page.source.path.parent)), page) for page in pages]
        # A page with no entries is likelier to be the heir of one that is gone, so it has the first claim.
        for its_allowance, page in sorted(held, key=lambda pair: pair[0].has_entries(pair[1].source.path)):
            new = its_allowance.uncovered(page.source.path, page.findings, page.unscored or ())
            outcome.accepted += len(page.findings) - len(new)
            page.findings[:] = new

    def check(self, sources: Sequence[Source], outcome: Outcome) -> list[Checked]:
        pages = self.select(self.scan(sources, outcome))
        if not self.options.show_accepted:
            self.drop_accepted(pages, outcome)
        for page in pages if self.options.report_unused_comments else ():
            page.findings[:] = sorted(page.findings + page.unused_comments, key=lambda each: each.place)
        outcome.findings = [finding for page in pages for finding in page.findings]
        return pages
