"""One call's road from sources to findings."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from gptad_lint.core.findings import Finding, Outcome, Problem
from gptad_lint.core.names import Verdict
from gptad_lint.core.progress import Listener, Progress
from gptad_lint.core.rules import NEED_A_MODEL
from gptad_lint.core.workers import Workers
from gptad_lint.detectors.style import StyleRules
from gptad_lint.detectors.style.terms import PatternClock
from gptad_lint.lint import code, file_formats
from gptad_lint.lint.cache import Cache, default_folder
from gptad_lint.lint.cached_detector import CachedDetector, with_threshold
from gptad_lint.lint.options import Options
from gptad_lint.lint.page_scorer import PageScorer, ScoredPage
from gptad_lint.lint.pipelines import Pipelines
from gptad_lint.lint.select import Limits, merged, select, with_names
from gptad_lint.lint.sources import Source
from gptad_lint.lint.style import names_to_look_up, rules_for, style_result
from gptad_lint.project import accepted, vocabulary
from gptad_lint.project.allowance import Allowance, sparing_contexts
from gptad_lint.project.content_index import look_up
from gptad_lint.project.profiles import Profiles
from gptad_lint.project.settings import Choices
from gptad_lint.project.tree import Tree, root_for
from gptad_lint.project.word_index import WordIndex
from gptad_lint.project.workspace import ACCEPTED_FILE, Workspace
from gptad_lint.prose import formats

CORES_KEPT_BUSY = 2  # by the model's threads, while one thread parses for them. Workers gain nothing on so few.


class Checked(NamedTuple):
    source: Source
    content: bytes  # a digest of what was read
    findings: list[Finding]
    unscored: list[str] | None
    unused_comments: list[Finding]


class Known(NamedTuple):
    """What a project has to say of one of its pages."""

    words: vocabulary.Vocabulary
    verdicts: list[Verdict]


def as_fixable(finding: Finding) -> Finding:
    """Anchors and link names ignore letter case, so that may change even where one depends on the text."""
    if finding.fixable or finding.suggestion is None:
        return finding
    return replace(
        finding, fixable=not finding.pinned or finding.suggestion.lower() == finding.text.lower(), is_unsafe=True
    )


class Run:
    def __init__(
        self,
        options: Options,
        workspace: Workspace,
        profiles: Profiles,
        pipelines: Pipelines,
        workers: Workers,
        listener: Listener,
    ) -> None:
        self.options, self.workspace, self.profiles = options, workspace, profiles
        self.pipelines, self.workers, self.listener = pipelines, workers, listener
        self.cache_folder = None if options.no_cache else default_folder()
        self.store = Cache(self.cache_folder)
        self.detectors: dict[object, CachedDetector] = {}
        self.limits, self.clock = cache(self.find_limits), PatternClock()
        self.folders: list[Path] = []  # those whose every page the call asks for
        self.indexed: set[Path] = set()
        self.vocabulary_root = cache(partial(root_for, workspace, is_page=formats.is_page))

    def close(self) -> None:
        for detector in self.detectors.values():
            detector.close()
        self.store.close()

    def choices(self, source: Source) -> Choices:
        options, own = self.options, self.workspace.settings(source.path.parent).choices_for(source.path)
        given = Choices(options.profile, options.threshold, options.disable, options.enable)
        return own.then(given._replace(warn_threshold=options.warn_threshold))

    def find_limits(self, file: Path | None, threshold: float | None, warn_threshold: float | None) -> Limits:
        profile = with_threshold(self.profiles.choose(file, self.options.detector, self.options.model), threshold)
        lower = with_threshold(profile, warn_threshold)
        is_lower = warn_threshold is not None and warn_threshold < profile.thresholds("sentence")["threshold"]
        return Limits(profile, lower if is_lower else profile)

    def limits_for(self, choices: Choices) -> Limits:
        return self.limits(choices.profile, choices.threshold, choices.warn_threshold)

    def detector(self, choices: Choices) -> CachedDetector:
        is_idle = choices.disabled.issuperset(NEED_A_MODEL)
        if (key := (choices.profile, choices.threshold, choices.warn_threshold, is_idle)) not in self.detectors:
            self.detectors[key] = CachedDetector(self.limits_for(choices).warning, self.pipelines, self.store, is_idle)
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
        scored: list[ScoredPage] = []
        for detector, group in groups.items():
            scorer = PageScorer(detector, advance)
            has_spare_cores = detector.is_idle or self.workers.count > CORES_KEPT_BUSY
            scorer.score(group, self.workers if has_spare_cores else Workers(), self.index_early)
            scored += scorer.scored
            outcome.unchecked += sorted(scorer.unchecked)
        scored.sort(key=lambda each: each.source.path)
        outcome.skipped += [Problem(each.source.name, each.result.skipped) for each in scored if each.result.skipped]
        scored = [each for each in scored if not each.result.skipped]
        outcome.files = len(scored)
        outcome.sentences = sum(each.result.sentences for each in scored)
        outcome.not_english = sum(each.result.not_english for each in scored)
        outcome.scored = sum(detector.scored for detector in self.detectors.values())
        outcome.device = next((detector.device for detector in self.detectors.values()), None)
        return scored

    @property
    def version(self) -> bytes:
        return self.pipelines.detector_version + self.pipelines.parsing_version

    def tree(self, root: Path) -> Tree:
        return Tree(self.workspace, root, partial(file_formats.is_page, self.workspace.settings(root)))

    def index_early(self, source: Source) -> None:
        """A long run will ask about its project, and would otherwise index that at its end, on one core."""
        from gptad_lint.project.name_index import NameIndex

        root = self.vocabulary_root(source.path.parent)
        if self.cache_folder and root not in self.indexed:
            self.indexed.add(root)
            project = self.tree(root).project
            for kind in (WordIndex, NameIndex):
                look_up(kind, self.cache_folder, project, lambda index: None)

    def ask_project(self, root: Path, scored: Sequence[ScoredPage]) -> dict[Path, Known]:
        tree, wanted = self.tree(root), vocabulary.Wanted(set(), set())
        for each in scored:
            wanted.words.update(each.result.own_uses)
            wanted.names.update(names_to_look_up(self.choices(each.source), each.result))
        words = vocabulary.Vocabulary(tree, wanted, self.cache_folder)
        verdicts = code.judge(tree, scored, self.store, self.cache_folder, self.version)
        return {each.source.path: Known(words, verdicts.get(each.source.path, [])) for each in scored}

    def select_in(self, scored: ScoredPage, known: Known, with_slack: bool, with_style: bool) -> Checked:
        source, result, choices = scored.source, scored.result, self.choices(scored.source)
        limits = self.limits_for(choices)._replace(with_slack=with_slack)
        uses = known.words.counter_for(source.path, result.sketch)
        found, unused = select(source.name, result, limits, choices, uses)
        if with_style and (verdicts := code.wanted(known.verdicts, result.suspects, choices, found)):
            named = code.code_result(verdicts, scored, self.store, self.version)
            own, unneeded = select(source.name, named, limits, choices, uses)
            found, unused = with_names(own, found), [comment for comment in unused if comment in unneeded]
        if with_style and (rules := rules_for(choices, result, known.words)) != StyleRules():
            styled = style_result(rules, scored, self.store, self.version, self.clock)
            own, unneeded = select(source.name, styled, limits, choices, uses)
            found, unused = merged(own, found), [comment for comment in unused if comment in unneeded]
        return Checked(source, scored.content, found, scored.unscored, unused if scored.unscored is None else [])

    def select(
        self, scored: Sequence[ScoredPage], outcome: Outcome, with_slack: bool = False, with_style: bool = True
    ) -> list[Checked]:
        by_root, known, pages = defaultdict(list), dict[Path, Known](), []
        for each in scored:
            by_root[self.vocabulary_root(each.source.path.parent)].append(each)
        for root, own in by_root.items():
            known |= self.ask_project(root, own)
        for each in scored:
            with each.source.noting_faults(outcome.unchecked):
                pages.append(self.select_in(each, known[each.source.path], with_slack, with_style))
        return pages

    def drop_accepted(self, pages: Sequence[Checked], outcome: Outcome) -> None:
        allowance = cache(self.allowance)
        held = [(allowance(self.workspace.project_root(page.source.path.parent)), page) for page in pages]
        # A page with no entries is likelier to be the heir of one that is gone, so it has the first claim.
        for its_allowance, page in sorted(held, key=lambda pair: pair[0].has_entries(pair[1].source.path)):
            new = its_allowance.uncovered(page.source.path, page.findings, page.unscored or ())
            outcome.accepted += len(page.findings) - len(new)
            page.findings[:] = sparing_contexts(new, page.findings)

    def check(self, sources: Sequence[Source], outcome: Outcome, unsafe: bool = False) -> list[Checked]:
        """With `unsafe`, every suggestion that nothing depends on is marked as fixable."""
        pages = self.select(self.score(sources, outcome), outcome)
        for page in pages if unsafe else ():
            page.findings[:] = map(as_fixable, page.findings)
        if not self.options.show_accepted:
            self.drop_accepted(pages, outcome)
        for page in pages if self.options.report_unused_comments else ():
            page.findings[:] = sorted(page.findings + page.unused_comments, key=lambda each: each.place)
        if self.options.hook and not (self.options.strict or self.options.commit_msg):
            from gptad_lint.lint.hook import drop_old_warnings

            drop_old_warnings(self.workspace, [(p.source.path, p.findings) for p in pages if not p.source.changes])
        outcome.findings = [finding for page in pages for finding in page.findings]
        return pages
