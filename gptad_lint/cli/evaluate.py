"""`--eval` and `--tune`."""

import importlib.util
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from gptad_lint.cli.arguments import MOST_FIXES
from gptad_lint.core.errors import LintError
from gptad_lint.core.files import write_atomically
from gptad_lint.core.profile import LEVELS, Profile
from gptad_lint.detectors import DETECTORS
from gptad_lint.evaluation import corpus as corpora
from gptad_lint.evaluation import figures
from gptad_lint.evaluation.corpus import Corpus
from gptad_lint.evaluation.levels import Level
from gptad_lint.evaluation.results import Result, at_own_thresholds, levels_of, measure, references, remarks, result
from gptad_lint.evaluation.tuning import Goal, tune
from gptad_lint.lint.cached_detector import with_threshold
from gptad_lint.lint.session import Session
from gptad_lint.model.files import is_pinned_gpt2
from gptad_lint.report import REPORTS
from gptad_lint.report.terminal import print_json, printable


def chosen_profiles(session: Session, args: Namespace) -> list[Profile]:
    if args.detector != "all":
        return [session.profile()]
    pinned = is_pinned_gpt2(session.profile().model)
    return [session.profile(name) for name, each in DETECTORS.items() if pinned or not each.FAMILY.needs.pinned_gpt2]


def check_outputs(args: Namespace, corpus_files: list[Path]) -> None:
    """Before the long part, not after it."""
    for file in (Path(name) for name in (args.output, args.plot) if name):
        if file.is_dir() or not file.parent.is_dir():
            raise LintError(f"cannot write {file}: it is a folder, or its folder does not exist")
        if file.resolve() in map(Path.resolve, corpus_files):
            raise LintError(f"{file} is one of the corpora, and would be overwritten")
    if args.plot:
        if not importlib.util.find_spec("matplotlib"):
            raise LintError("--plot needs matplotlib: pip install matplotlib")
        from gptad_lint.evaluation import plot

        plot.check(Path(args.plot))


def tuned_on(corpus: Corpus, profile: Profile, levels: list[Level], args: Namespace) -> Profile:
    tuned = tune(profile, levels, Goal(args.objective, args.false_alarms))
    if (own := corpus.in_project) and own.detector == profile.detector:
        return with_threshold(tuned, max(own.least, tuned.thresholds("sentence")["threshold"]))
    return tuned


def evaluate(session: Session, corpus: Corpus, chosen: list[Profile], args: Namespace) -> list[Result]:
    measured = measure(session, corpus, chosen)
    first, found = args.tune_on or 0, []
    for profile in chosen:
        measurements = measured[profile.detector]
        levels = levels_of(corpus.items[first:], measurements[first:])
        if first:
            tuning = levels_of(corpus.items[:first], measurements[:first])
            levels = levels[: len(tuning)]
            profile = tuned_on(corpus, profile, tuning[: len(levels)], args)
        seen = not first and corpus.fingerprint in profile.tuned_on
        results = [result(corpus.name, profile, level, seen) for level in levels]
        found += results if first else [at_own_thresholds(each, corpus) for each in results]
    found += [each for level in levels for each in references(corpus.name, level)]
    return sorted(found, key=lambda each: each.level.name)


def write_tuned(
    session: Session, loaded: list[Corpus], pool: Corpus, profile: Profile, args: Namespace
) -> list[Result]:
    measured = measure(session, pool, [profile])
    levels = levels_of(pool.items, measured[profile.detector])
    tuned = tuned_on(pool, profile, levels, args)._replace(tuned_on=tuple(corpus.fingerprint for corpus in loaded))
    goal = "the objectives below" if args.false_alarms is None else f"{args.false_alarms:.2%} false alarms"
    if args.objective:
        tuned = tuned._replace(objectives=dict.fromkeys(LEVELS, args.objective))
    comment = printable(f"Tuned by gptad-lint --tune for {goal}, on {len(pool.items):,} sentences of {pool.name}.")
    write_atomically(Path(args.output), session.profiles.dumps(tuned, comment).encode())
    print(printable(f"Wrote {args.output}. Lint with it by --profile {args.output}"), file=sys.stderr)
    return [each for level in levels for each in (result(pool.name, tuned, level, True), *references(pool.name, level))]


def describe(corpus: Corpus, tune_on: int | None) -> dict[str, Any]:
    notes = remarks(corpus, corpus.items[tune_on:])
    if tune_on:
        notes.append(f"Tuned on the first {tune_on:,} sentences, and measured on the rest.")
    errors = sum(item.bad for item in corpus.items)
    return {
        "corpus": corpus.name,
        "sentences": len(corpus.items),
        "with_errors": errors,
        "left_out": corpus.left_out,
        "notes": notes,
    }


def load(session: Session, chosen: list[Profile], args: Namespace) -> list[Corpus]:
    if args.history:
        from gptad_lint.evaluation.history import corpus as history

        check_outputs(args, list(map(Path, args.paths)))
        with_scores = any(profile.detector == history.DETECTOR for profile in chosen)
        return [history.load(session, args.paths, args.max_fixes or MOST_FIXES, with_scores)]
    files = [Path(name) for name in args.paths] or [corpora.SAMPLE]
    loaded = [corpora.load(file, args.annotator) for file in files]
    check_outputs(args, files)
    return loaded


def run(session: Session, args: Namespace) -> int:
    chosen = chosen_profiles(session, args)
    loaded = load(session, chosen, args)
    for corpus in loaded:
        if args.tune_on and args.tune_on >= len(corpus.items):
            raise LintError(
                f"--tune-on {args.tune_on} leaves nothing of {corpus.name}, which has {len(corpus.items)} sentences"
            )
    if args.tune:
        name, items = " + ".join(corpus.name for corpus in loaded), [item for each in loaded for item in each.items]
        pool = Corpus(name, items) if len(loaded) > 1 else loaded[0]
        results = write_tuned(session, loaded, pool, chosen[0], args)
    else:
        results = [each for corpus in loaded for each in evaluate(session, corpus, chosen, args)]
    records, described = (
        [each.record(args.mistakes) for each in results],
        [describe(each, args.tune_on) for each in loaded],
    )
    if REPORTS[args.format].tables == "data":
        print_json({"results": records, "corpora": described})
    else:
        figures.write(records, described, args.history)
    if args.plot:
        from gptad_lint.evaluation import plot

        plot.draw(results, Path(args.plot))
    return 0
