"""Train the gate and the decider on proposed edits."""

import numpy as np

from gptad_lint.detectors.repair import decider
from gptad_lint.detectors.repair.decider import Committee, sigmoid
from training import committee
from training.trials import Case
from training.uses import Projects

MEMBERS, HIDDEN, STEPS = 8, 64, 600


def fit_gate(cases: list[Case]) -> Committee:
    labels = np.concatenate([case.right for case in cases])
    return committee.fit(np.concatenate([case.evidence for case in cases]), labels, np.ones(len(labels)), 2, 64, 4000)


class Table:
    """One row an edit, described once for a small project and once for a large one."""

    def __init__(self, cases: list[Case], projects: Projects) -> None:
        random = np.random.default_rng(0)
        rows = np.concatenate([decider.inputs(case.edits, case.evidence, case.gains) for case in cases])
        self.looked_up = np.array([bool(word) for case in cases for word in case.rare_words])
        uses = (np.concatenate([projects.uses(case, small, random) for case in cases]) for small in (True, False))
        self.small, self.large = (decider.with_uses(rows, self.looked_up, each) for each in uses)
        self.right = np.concatenate([case.right for case in cases])
        self.at_error = np.concatenate([case.at_error for case in cases])
        self.case = np.repeat(np.arange(len(cases)), [len(case.edits) for case in cases])
        self.source = np.array([case.example.source for case in cases])[self.case]
        self.fold = np.array([case.fold for case in cases])[self.case]

    def fit(self, weights: np.ndarray) -> Committee:
        used = weights > 0
        rows = np.concatenate([self.small[used], self.large[used]])
        return committee.fit(rows, np.tile(self.right[used], 2), np.tile(weights[used], 2), MEMBERS, HIDDEN, STEPS)

    def held_out_logits(self, weights: np.ndarray) -> np.ndarray:
        logits = np.zeros(len(weights))
        for fold in np.unique(self.fold):
            held = self.fold == fold
            logits[held] = self.fit(weights * ~held).logits(self.small[held])
        return logits


def calibration(table: Table, logits: np.ndarray) -> tuple[float, float]:
    """The slope and offset that turn a logit into the odds of a real error in published docs."""
    live = np.flatnonzero(np.isin(table.source, ("fine", "error")))
    ranked = live[np.argsort(-logits[live])]
    best = ranked[np.unique(table.case[ranked], return_index=True)[1]]
    x, y, fitted = np.column_stack([logits[best], np.ones(len(best))]), table.at_error[best], np.zeros(2)
    for _ in range(20):  # logistic regression, by Newton's method
        p = sigmoid(x @ fitted)
        fitted += np.linalg.solve(x.T * (p * (1 - p)) @ x + np.eye(2) * 1e-3, x.T @ (y - p))
    return float(fitted[0]), float(fitted[1])


def fit_decider(table: Table) -> Committee:
    weights = np.where(table.source == "fine", 2.0, 1.0)  # these were read, and found correct
    weights[table.at_error & ~table.right & ~table.looked_up] *= 0.3  # often another good way to mend it
    # Unlabelled sentences hold errors too. Jargon aside, an edit that a first model is sure of is likely one.
    unlabelled = np.isin(table.source, ("clean", "good")) & ~table.looked_up
    weights[unlabelled & (table.held_out_logits(weights) > 0)] = 0
    slope, offset = calibration(table, table.held_out_logits(weights))
    print(f"calibration: slope {slope:.2f}, offset {offset:.2f}", flush=True)
    fitted = table.fit(weights)
    return fitted._replace(w3=fitted.w3 * slope, b3=fitted.b3 * slope + offset)
