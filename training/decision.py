"""The last stage: train the decider on the edits that were tried."""

import numpy as np

from gptad_lint.detectors.repair import decider
from gptad_lint.detectors.repair.decider import Committee, sigmoid
from training import committee
from training.examples import FOLDS, GROUPS
from training.trials import BESIDE, Case
from training.uses import Projects
from training.work import Work

MEMBERS, HIDDEN, STEPS = 8, 96, 5000
CREDIT = np.array(
    [1, 0.9, 0.85, 0]
)  # for each mark. Another repair of a real error still finds it, and is often right.
WEIGHTS = {"live": 4, "comments": 3, "written": 4, "hard": 2, "bad": 1, "good": 0.5, "planted": 0.15}
TERSE_PAIRS = 4  # one pair in so many is called terse, or terse text would seem never to hold a fresh slip
# Real errors of these kinds are too few to learn from, so planted ones count in full.
RARE_KINDS = ("known.listed", "kind.derived", "kind.gerund", "kind.infinitive", "kind.swap", "kind.later")
SURE = 0.2  # a logit
column = decider.INPUTS.index


class Table:
    """One row an edit, described once for a small project and once for a large one."""

    def __init__(self, groups: list[list[Case]], projects: Projects) -> None:
        random, cases = np.random.default_rng(0), [case for group in groups for case in group]
        rows = np.concatenate([decider.inputs(case.edits, case.evidence, case.gains) for case in cases])
        words = [word for case in cases for word in case.rare_words]
        uses = (np.concatenate([projects.uses(case, small, random) for case in cases]) for small in (True, False))
        self.small, self.large = (decider.with_uses(rows, words, each) for each in uses)
        self.marks = np.concatenate([case.marks for case in cases])
        self.case = np.repeat(np.arange(len(cases)), [len(case.edits) for case in cases])
        self.source = np.array([case.example.source for case in cases])[self.case]
        self.fold = (np.repeat(np.arange(len(groups)), list(map(len, groups))) % FOLDS)[self.case]
        needs_all_words = self.small[:, [column(name) for name in ("kind.+the", "kind.+a", "kind.+", "place.fragment")]]
        is_terse = np.isin(self.source, ("bad", "good")) & (self.case % TERSE_PAIRS == 0) & ~needs_all_words.any(1)
        self.small[is_terse, column("place.terse")] = self.large[is_terse, column("place.terse")] = 1

    def fit(self, chosen: np.ndarray, members: int = MEMBERS) -> Committee:
        is_rare = self.small[:, list(map(column, RARE_KINDS))].any(1)
        weights = np.maximum(np.vectorize(WEIGHTS.get, [float])(self.source), is_rare)
        # A hook sees both published text and text that no one has read yet, so those two are learned as one.
        is_listed = self.small[:, column("known.listed")] > 0
        sources = np.where(np.isin(self.source, ("bad", "good")) | is_listed, "live", self.source)
        halves = [(rows, CREDIT[self.marks], weights, sources) for rows in (self.small, self.large)]
        lesson = committee.Lesson(*map(np.concatenate, zip(*halves, strict=True)))
        return committee.fit(lesson.part(np.tile(chosen, 2)), members, HIDDEN, STEPS)

    def held_out_logits(self, work: Work, chosen: np.ndarray) -> np.ndarray:
        logits = work.map(lambda fold: self.fit(chosen & (self.fold != fold), 2).logits(self.small), range(FOLDS))
        return np.choose(self.fold, logits)


def calibration(table: Table, logits: np.ndarray) -> tuple[float, float]:
    """The slope and offset that turn a logit into the odds of a real error in published docs."""
    is_whole = table.small[:, column("place.fragment")] == 0
    live = np.flatnonzero((table.source == "live") & is_whole & (logits > -2))
    ranked = live[np.argsort(-logits[live])]
    best = ranked[np.unique(table.case[ranked], return_index=True)[1]]
    x, y, fitted = np.column_stack([logits[best], np.ones(len(best))]), table.marks[best] <= BESIDE, np.zeros(2)
    for _ in range(20):  # logistic regression, by Newton's method
        p = sigmoid(x @ fitted)
        fitted += np.linalg.solve(x.T * (p * (1 - p)) @ x + np.eye(2) * 1e-3, x.T @ (y - p))
    return float(fitted[0]), float(fitted[1])


def run(work: Work) -> None:
    table = Table([work[f"tried-{group}"] for group in range(GROUPS)], Projects(work.data))
    # No one has read these for other errors, so an edit that a first model is sure of is likely right, jargon aside.
    is_unread = np.isin(table.source, ("bad", "good", "planted")) & (table.marks > BESIDE)
    is_unread &= table.small[:, column("kind.spell")] == 0
    chosen = ~(is_unread & (table.held_out_logits(work, np.ones_like(is_unread)) > SURE))
    slope, offset = calibration(table, table.held_out_logits(work, chosen))
    print(f"calibration: slope {slope:.2f}, offset {offset:.2f}", flush=True)
    fitted = table.fit(chosen)
    fitted = fitted._replace(w3=fitted.w3 * slope, b3=fitted.b3 * slope + offset)
    committee.write(work.out / "decider.safetensors", fitted, decider.DECIDER_TRAINED_WITH)
