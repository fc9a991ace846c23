"""One call's road from sources to findings."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.errors import UncheckableError, contained
from gptad_lint.core.findings import Finding, Outcome, Problem
from gptad_lint.core.progress import Listener, Progress
from gptad_lint.core.rules import DETECTED
from gptad_lint.detectors.style import StyleRules
from gptad_lint.lint.cache import Cache, default_folder
from gptad_lint.lint.cached_detector import CachedDetector, with_threshold
from gptad_lint.lint.options import Options
from gptad_lint.lint.page_scorer import PageScorer, ScoredPage
from gptad_lint.lint.pipelines import Pipelines
from gptad_lint.lint.select import choose_all, chooser, select
from gptad_lint.lint.sources import Source
from gptad_lint.lint.style import merged, style_result
from gptad_lint.project import accepted, vocabulary
from gptad_lint.project.allowance import Allowance, sparing_contexts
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
        self, options: Options, workspace: Workspace, profiles: Profiles, pipelines: Pipelines, listener: Listener
    ) -> None:
        self.options, self.workspace, self.profiles = options, workspace, profiles
        self.pipelines, self.listener = pipelines, listener
        self.cache_folder = None if options.no_cache else default_folder()
        self.store = Cache(self.cache_folder)
        self.detectors: dict[tuple[Path | None, float | None, bool], CachedDetector] = {}
        self.vocabulary_root = cache(partial(vocabulary.root_for, workspace, is_page=formats.is_page))

    def close(self) -> None:
        self.store.close()

    def choices(self, source: Source) -> Choices:
        options, own = self.options, self.workspace.settings(source.path.parent).choices_for(source.path)
        return own.then(Choices(options.profile, options.threshold, options.disable, options.enable - options.disable))

    def detector(self, choices: Choices) -> CachedDetector:
        is_idle = choices.disabled.issuperset(DETECTED)
        if (key := (choices.profile, choices.threshold, is_idle)) not in self.detectors:
            profile = self.profiles.choose(choices.profile, self.options.detector, self.options.model)
            self.detectors[key] = CachedDetector(
                with_threshold(profile, choices.threshold), self.pipelines, self.store, is_idle
            )
        return self.detectors[key]

    def allowance(self, root: Path) -> Allowance:
        return Allowance(root, accepted.read(root / ACCEPTED_FILE), self.workspace.repository(root))

    def score(self, sources: Sequence[Source], outcome: Outcome) -> list[ScoredPage]:
        groups, done = defaultdict(list), 0.0
        for source in sources:
            groups[self.detector(self.choices(source))].append(source)

        def advance(files: float) -> None:
            nonlocal done
            done += files
            self.listener(Progress("check", "Checking", round(done, 6), len(sources)))

        advance(0)
        scored = [
            each
            for detector, group in groups.items()
            for each in PageScorer(detector, advance, outcome.unchecked).score(group)
        ]
        outcome.skipped += [Problem(each.source.name, each.result.skipped) for each in scored if each.result.skipped]
        scored = [each for each in scored if not each.result.skipped]
        outcome.files = len(scored)
        outcome.sentences = sum(each.result.sentences for each in scored)
        outcome.not_english = sum(each.result.not_english for each in scored)
        outcome.scored = sum(detector.scored for detector in self.detectors.values())
        outcome.device = next((detector.device for detector in self.detectors.values()), None)
        return sorted(scored, key=lambda each: each.source.path)

    def vocabularies(self, scored: Sequence[ScoredPage]) -> dict[Path, vocabulary.Vocabulary]:
        wanted: dict[Path, vocabulary.Wanted] = defaultdict(lambda: vocabulary.Wanted(set(), set()))
        for each in scored:
            words, names = wanted[self.vocabulary_root(each.source.path.parent)]
            words.update(each.result.own_uses)
            names.update(() if "name-case" in self.choices(each.source).disabled else map(str.lower, each.result.names))
        return {
            root: vocabulary.Vocabulary(self.workspace, root, each, self.cache_folder, formats.is_page)
            for root, each in wanted.items()
        }

    def select_in(
        self, scored: ScoredPage, words: vocabulary.Vocabulary, with_slack: bool, with_style: bool
    ) -> Checked:
        source, result, choices = scored.source, scored.result, self.choices(scored.source)
        profile, uses = self.detector(choices).profile, words.counter_for(source.path, result.sketch)
        found, unused = select(source.name, result, chooser(profile, with_slack), profile.fix_threshold, choices, uses)
        names = tuple((name, usual) for name in result.names if (usual := words.usual_spelling(name)))
        if with_style and (rules := StyleRules(choices.terms, choices.dialect, names)) != StyleRules():
            version = self.pipelines.detector_version + self.pipelines.parsing_version
            own, unneeded = select(
                source.name, style_result(rules, scored, self.store, version), choose_all, 0, choices, uses
            )
            found, unused = merged(own, found), [comment for comment in unused if comment in unneeded]
        return Checked(source, scored.content, found, scored.unscored, unused if scored.unscored is None else [])

    def select(
        self, scored: Sequence[ScoredPage], outcome: Outcome, with_slack: bool = False, with_style: bool = True
    ) -> list[Checked]:
        vocabularies, pages = self.vocabularies(scored), []
        for each in scored:
            try:
                with contained():
                    words = vocabularies[self.vocabulary_root(each.source.path.parent)]
                    pages.append(self.select_in(each, words, with_slack, with_style))
            except UncheckableError as error:
                outcome.unchecked.append(Problem(each.source.name, str(error)))
        return pages

    def drop_accepted(self, pages: Sequence[Checked], outcome: Outcome) -> None:
        allowance = cache(self.allowance)
        held = [(allowance(self.workspace.project_root(page.source.path.parent)), page) for page in pages]
        # A page with no entries is likelier to be the heir of one that is gone, so it has the first claim.
        for its_allowance, page in sorted(held, key=lambda pair: pair[0].has_entries(pair[1].source.path)):
            new = its_allowance.uncovered(page.source.path, page.findings, page.unscored or ())
            outcome.accepted += len(page.findings) - len(new)
            page.findings[:] = sparing_contexts(new, page.findings)

    def check(self, sources: Sequence[Source], outcome: Outcome) -> list[Checked]:
        pages = self.select(self.score(sources, outcome), outcome)
        if not self.options.show_accepted:
            self.drop_accepted(pages, outcome)
        for page in pages if self.options.report_unused_comments else ():
            page.findings[:] = sorted(page.findings + page.unused_comments, key=lambda each: each.place)
        outcome.findings = [finding for page in pages for finding in page.findings]
        return pages
