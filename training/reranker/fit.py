"""The stage that trains a reranker on the rescored edits, and calibrates it."""

from collections.abc import Callable

import msgspec
import numpy as np

from gptad_lint.core.rules import ErrorFamily
from gptad_lint.detectors.repair import reranker
from gptad_lint.detectors.repair.ensemble import Ensemble, sigmoid
from gptad_lint.detectors.repair.feature_table import FeatureTable
from training.config import Reranker
from training.processes import parallel_map
from training.reranker import ensembles
from training.reranker.cases import Case, Mark
from training.reranker.uses import ProjectWords
from training.run import Run
from training.store import Artifacts

TARGETS = {
    # Another repair of a real error still finds it, and is often right too.
    "words": {Mark.RIGHT: 1, Mark.SAME_PLACE: 0.9, Mark.BESIDE: 0.85},
    # Another mark there is seldom right. What editors would disagree on should stay under every threshold that blocks.
    "mechanics": {Mark.RIGHT: 1, Mark.SAME_PLACE: 0.4, Mark.UNSURE: 0.35},
}
FROM_PAIRS = ("bad", "good")
TERSE_PAIRS = 4  # one pair in so many is called terse, or terse text would seem never to hold a fresh slip
NEVER_TERSE = ("kind.+the", "kind.+a", "kind.+", "place.fragment")  # terse text may lack these words
# Real errors of these kinds are too few to learn from, so synthetic ones count in full.
RARE_KINDS = ("known.listed", "kind.derived", "kind.gerund", "kind.infinitive", "kind.swap", "kind.later")
UNLABELLED_ERROR = 0.2  # a logit. An edit above it, in a sentence that no one read for other errors, is likely right.
LEAST_CALIBRATED = -2  # a logit. No threshold is lower, and the many edits below it would decide the fit.
NEWTON_STEPS = 20  # ample for two parameters
RIDGE = 1e-3  # draws the calibration toward changing nothing, which matters only where there are few sentences


class EditTable:
    """A row for each edit of one family."""

    def __init__(self, run: Run, family: ErrorFamily, config: Reranker, groups: list[list[Case]]) -> None:
        self.config, self.all_cases = config, [case for group in groups for case in group]
        cases = self.all_cases
        self.marks = np.concatenate([case.marks for case in cases])
        self.targets = np.array([TARGETS[family].get(mark, 0) for mark in Mark])[self.marks]
        self.cases = np.repeat(np.arange(len(cases)), [len(case.edits) for case in cases])
        self.origins = np.array([case.example.origin for case in cases])[self.cases]
        self.weights = np.array([self.config.weights[origin] for origin in self.origins], float)
        group_of_case = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
        self.folds = group_of_case[self.cases] % run.config.fine_tuning.folds
        self.features = FeatureTable.stack([case.features for case in cases])

    def dataset(self, chosen: np.ndarray) -> ensembles.Dataset:
        return ensembles.Dataset(self.features, self.targets, self.weights, self.origins).only(chosen)

    def change_features(self, change: Callable[[FeatureTable], FeatureTable]) -> None:
        self.features = change(self.features)

    def unread(self) -> np.ndarray:
        """The edits in sentences that no one read for further errors."""
        return np.zeros(len(self.marks), bool)


class WordEdits(EditTable):
    """Each is described once for a small project, and once for a large one."""

    def __init__(self, run: Run, family: ErrorFamily, config: Reranker, groups: list[list[Case]]) -> None:
        super().__init__(run, family, config, groups)
        table, cases, words, random = self.features, self.all_cases, ProjectWords(run.data), np.random.default_rng(0)
        may_be_terse = np.isin(self.origins, FROM_PAIRS) & ~table.columns(NEVER_TERSE).any(1)
        table.column("place.terse")[may_be_terse & (self.cases % TERSE_PAIRS == 0)] = 1
        lookups = [lookup for case in cases for lookup in case.lookups]
        self.features, self.in_large_project = (
            reranker.with_uses(table, lookups, np.concatenate([words.uses(case, is_small, random) for case in cases]))
            for is_small in (True, False)
        )
        self.weights = np.where(table.columns(RARE_KINDS).any(1), np.maximum(self.weights, 1), self.weights)

    def dataset(self, chosen: np.ndarray) -> ensembles.Dataset:
        # A hook sees both published text and text that no one has read yet, so those two are learned as one.
        is_like_live = np.isin(self.origins, FROM_PAIRS) | (self.features.column("known.listed") > 0)
        origins = np.where(is_like_live, "live", self.origins)
        both = FeatureTable.stack([self.features, self.in_large_project])
        whole = ensembles.Dataset(both, np.tile(self.targets, 2), np.tile(self.weights, 2), np.tile(origins, 2))
        return whole.only(np.tile(chosen, 2))

    def change_features(self, change: Callable[[FeatureTable], FeatureTable]) -> None:
        self.features, self.in_large_project = change(self.features), change(self.in_large_project)

    def unread(self) -> np.ndarray:
        """A spelling that seems right but is not labelled is mostly jargon, which is just what must be learned."""
        return np.isin(self.origins, (*FROM_PAIRS, "synthetic")) & (self.features.column("kind.spell") == 0)


TABLES = {"words": WordEdits, "mechanics": EditTable}


def out_of_fold_logits(run: Run, own: Artifacts, name: str, table: EditTable, chosen: np.ndarray) -> np.ndarray:
    config = msgspec.structs.replace(table.config.ensemble, members=table.config.fold_members)

    def without(fold: int) -> np.ndarray:
        taught, held_out = table.dataset(chosen & (table.folds != fold)), table.dataset(table.folds == fold)
        return ensembles.fit(f"{name}-{fold}", taught, config, own.folder, run.device, held_out).logits(table.features)

    return np.choose(table.folds, parallel_map(without, range(run.config.fine_tuning.folds), run.device_processes))


def calibration(table: EditTable, logits: np.ndarray) -> tuple[float, float]:
    """The slope and offset that turn a logit into the odds of a real error in published docs, by Platt scaling."""
    is_whole = table.features.column("place.fragment") == 0
    live = np.flatnonzero(
        (table.origins == "live") & (table.marks != Mark.UNSURE) & is_whole & (logits > LEAST_CALIBRATED)
    )
    ranked = live[np.argsort(-logits[live])]
    _, first_of_each_case = np.unique(table.cases[ranked], return_index=True)
    best = ranked[first_of_each_case]
    x, is_real = np.column_stack([logits[best], np.ones(len(best))]), table.marks[best] != Mark.WRONG
    unchanged, fitted = np.array([1.0, 0.0]), np.zeros(2)
    for _ in range(NEWTON_STEPS):
        p = sigmoid(x @ fitted)
        gradient = x.T @ (is_real - p) - RIDGE * (fitted - unchanged)
        fitted += np.linalg.solve(x.T * (p * (1 - p)) @ x + RIDGE * np.eye(2), gradient)
    slope, offset = fitted.tolist()
    return slope, offset


def calibrated(ensemble: Ensemble, slope: float, offset: float) -> Ensemble:
    *hidden, (weight, bias) = ensemble.layers
    return ensemble._replace(layers=[*hidden, (weight * slope, bias * slope + offset)])


def fitted(run: Run, own: Artifacts, table: EditTable) -> Ensemble:
    chosen = np.ones(len(table.marks), bool)
    if (is_unread := table.unread()).any():
        first_logits = out_of_fold_logits(run, own, "cleaning", table, chosen)
        chosen = ~(is_unread & (table.marks == Mark.WRONG) & (first_logits > UNLABELLED_ERROR))
    slope, offset = calibration(table, out_of_fold_logits(run, own, "calibration", table, chosen))
    print(f"calibration: slope {slope:.2f}, offset {offset:.2f}", flush=True)
    whole = ensembles.fit("reranker", table.dataset(chosen), table.config.ensemble, own.folder, run.device)
    return calibrated(whole, slope, offset)


def run(family: ErrorFamily, run: Run, own: Artifacts) -> None:
    groups = run[f"{family}-candidates"].parts("rescored", run.groups)
    table = TABLES[family](run, family, run.config.reranker[family], groups)
    fitted(run, own, table).save(own.model / f"{family}-reranker.safetensors", run.config)
