"""Rebuild the paper's three tables: python -m benchmarks.paper CORPORA [--repair]

CORPORA is a folder that holds the files named in `FILES`, at any depth. The output is Markdown.
"""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path

from gptad_lint import Session
from gptad_lint.detectors import DETECTORS, paper
from gptad_lint.evaluation import corpus, results
from gptad_lint.evaluation.levels import Level
from gptad_lint.evaluation.metrics import Figures
from gptad_lint.evaluation.tuning import Goal, tune
from gptad_lint.project.profiles import Profiles

PAPER = [name for name, detector in DETECTORS.items() if detector.FAMILY is paper.FAMILY]
PROFILES = Profiles(DETECTORS)
FILES = {
    "Lang-8": "entries.train",
    "CoNLL-2014": "nucle14-2a.m2",
    "BEA-dev": "ABCN.dev.gold.bea19.m2",
    "FCE-test": "fce-public.test.original.tsv",
}
TUNE_ON, LANG8_SENTENCES, SEED = 100, 10_000, 0
# As printed in the paper: precision, recall, the F score and "AUROC", for the detectors of `PAPER` in order.
PRINTED = {
    (1, "Lang-8"): "61.7 79.9 69.6 61.7, 50.2 48.9 49.6 51.5, 54.3 51.1 52.6 51.0, "
    "64.6 64.0 64.5 61.8, 56.9 87.2 68.8 61.5, 53.2 53.2 50.4 53.1",
    (1, "CoNLL-2014"): "49.3 99.3 65.9 51.6, 49.9 34.5 40.8 52.7, 45.9 47.1 46.5 50.8, "
    "45.9 97.5 62.4 51.6, 52.3 82.6 64.0 55.8, 45.6 50.1 47.7 49.6",
    (1, "BEA-dev"): "68.2 96.2 72.5 57.0, 66.5 71.1 67.4 52.7, 64.2 43.6 58.7 49.4, "
    "74.6 71.1 73.9 63.3, 70.9 75.1 71.7 59.2, 66.8 55.0 64.0 52.4",
    (2, "CoNLL-2014"): "8.6 44.1 10.3 54.3, 9.9 52.2 9.7 54.1, 8.3 51.6 9.9 54.0, "
    "8.4 33.4 9.8 52.8, 7.1 91.5 8.8 50.6, 7.4 52.8 8.9 51.2",
    (2, "BEA-dev"): "11.4 70.5 13.8 55.7, 10.3 84.2 12.5 52.4, 12.1 56.8 14.3 56.0, "
    "11.7 66.1 13.9 55.9, 9.8 95.0 11.9 49.9, 10.0 53.5 12.0 50.7",
    (2, "FCE-test"): "18.1 56.0 21.0 57.4, 15.3 82.7 18.3 54.1, 17.3 57.3 20.1 56.3, "
    "18.1 55.6 20.9 57.3, 14.3 91.7 17.2 50.9, 14.4 49.2 16.8 50.8",
    (3, "BEA-dev"): "70.2 96.6 74.3 55.1, 71.1 72.5 71.4 55.2, 68.8 47.9 63.3 51.1, "
    "75.0 70.1 74.0 60.4, 73.3 75.5 73.8 58.8, 69.7 52.9 65.5 52.2",
}
FIXED: list[tuple[str, str, str, dict[str, float]]] = [
    ("BEA-dev", "sentence", "baseline", {"threshold": 5e-4}),
    ("BEA-dev", "sentence", "cosine", {"threshold": 5e-4, "loss": -0.3, "k": 5}),
    ("BEA-dev", "sentence", "position", {"threshold": 80}),
    ("BEA-dev", "sentence", "frequency", {"threshold": 10}),
    ("Lang-8", "sentence", "baseline", {"threshold": 1e-4}),
    ("FCE-test", "token", "baseline", {"threshold": 0.002}),
    ("BEA-dev", "token", "baseline", {"threshold": 0.002}),
]


class Bench:
    """One corpus, measured once."""

    def __init__(self, file: Path, detectors: Sequence[str], session: Session, tuner: Session) -> None:
        self.corpus, self.detectors, self.tuner = corpus.load(file), detectors, tuner
        self.items = self.corpus.items
        self.measured = results.measure(session, self.corpus, list(map(PROFILES.for_detector, detectors)))

    def level(self, name: str, detector: str, chosen: Sequence[int]) -> Level:
        return Level(name, [self.items[at] for at in chosen], [self.measured[detector][at] for at in chosen])

    def tuning_levels(self, name: str, chosen: Sequence[int]) -> dict[str, Level]:
        """On so few sentences the paper's thresholds nearly tie, and rounding would pick between them."""
        part = self.corpus._replace(items=[self.items[at] for at in chosen])
        exact = results.measure(self.tuner, part, list(map(PROFILES.for_detector, PAPER)))
        return {
            detector: Level(name, part.items, exact[detector])
            if detector in exact
            else self.level(name, detector, chosen)
            for detector in self.detectors
        }


def split(table: int, name: str, count: int) -> tuple[list[int], list[int]]:
    """The sentences to tune on, and those to measure on."""
    order = list(range(count))
    if table == 1 and name != "BEA-dev":
        random.Random(SEED).shuffle(order)
    tuning, rest = order[:TUNE_ON], order[TUNE_ON : TUNE_ON + LANG8_SENTENCES]
    if table != 2 and name == "BEA-dev":
        random.Random(SEED).shuffle(rest)
        cut = round(0.7 * len(rest))
        rest = rest[:cut] if table == 3 else rest[cut:]
    return tuning, rest


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |")


def percentages(figures: Figures, score: str) -> list[str]:
    return [f"{100 * (figures[key] or 0):.1f}" for key in ("precision", "recall", score, "balanced_accuracy", "auroc")]


def print_table(table: int, name: str, bench: Bench) -> None:
    kind = "token" if table == 2 else "sentence"
    score, heading = ("f1", "F1") if table == 1 and name != "BEA-dev" else ("f05", "F0.5")
    tuning, rest = split(table, name, len(bench.items))
    printed = dict(zip(PAPER, PRINTED[table, name].split(", "), strict=True))
    print(f"\n### Table {table}: {name}, {kind}s ({len(rest):,} sentences)\n")
    row("Detector", "P", "R", heading, "Balanced accuracy", "AUROC", f'Paper: P, R, {heading}, "AUROC"')
    row("---", *["--:"] * 6)
    rows = []
    for detector, level in bench.tuning_levels(kind, tuning).items():
        profile = tune(PROFILES.for_detector(detector), [level], Goal())
        rows.append(results.result(name, profile, bench.level(kind, detector, rest)))
    for each in (*rows, *results.references(name, rows[0].level)):
        row(
            each.detector,
            *percentages(each.ranking.figures(), score),
            printed.get(each.detector, "").replace(" ", ", "),
        )


def print_fixed(benches: dict[str, Bench]) -> None:
    print("\n### Fixed thresholds, with no tuning (whole files; Lang-8's first 5,000 sentences)\n")
    row("Corpus", "Detector", "P", "R", "F0.5", "Balanced accuracy", "AUROC")
    row("---", "---", *["--:"] * 5)
    for name, kind, detector, thresholds in FIXED:
        level = benches[name].level(kind, detector, range(min(5000, len(benches[name].items))))
        found = results.result(name, PROFILES.for_detector(detector)._replace(levels={"sentence": thresholds}), level)
        setting = ", ".join(f"{value:g}" for value in thresholds.values())
        row(f"{name}, {kind}s", f"{detector} ({setting})", *percentages(found.ranking.figures(), "f05"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--repair", nargs="*", choices=FILES, help="add the repair detector, on all corpora or these")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--precision", default="auto")
    parser.add_argument("--tuning-precision", default="fp32", help="in which the paper's detectors are tuned")
    args = parser.parse_args()
    with_repair = [] if args.repair is None else args.repair or FILES
    paths = {name: next(args.corpora.rglob(file), None) or parser.error(f"no {file}") for name, file in FILES.items()}
    session, tuner = (Session(device=args.device, precision=each) for each in (args.precision, args.tuning_precision))
    benches = {
        name: Bench(path, [*PAPER, *["repair"] * (name in with_repair)], session, tuner) for name, path in paths.items()
    }
    for table, name in PRINTED:
        print_table(table, name, benches[name])
    print_fixed(benches)


if __name__ == "__main__":
    main()
