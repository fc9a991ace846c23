"""Search for thresholds."""

from bisect import bisect_left
from itertools import product
from typing import NamedTuple

import numpy as np

from gptad_lint.core.errors import LintError
from gptad_lint.core.profile import Profile, Thresholds
from gptad_lint.detectors import DETECTORS
from gptad_lint.evaluation.levels import Level
from gptad_lint.evaluation.metrics import Ranking, decisions


class Goal(NamedTuple):
    """With neither, the profile's own objective."""

    objective: str | None = None
    false_alarms: float | None = None


def cuts(values: np.ndarray, profile: Profile) -> np.ndarray:
    """A threshold in every gap between the values and beyond both ends, from the strictest to the loosest."""
    seen = np.unique(values)
    margins = np.abs(seen[[0, -1]]) * 1e-3 + 1e-300
    between = np.concatenate([seen[:1] - margins[0], (seen[1:] + seen[:-1]) / 2, seen[-1:] + margins[1]])
    detector = DETECTORS[profile.detector]
    return between.clip(*detector.PARAMETERS["threshold"])[:: -detector.SIGN]


def for_false_alarms(level: Level, profile: Profile, rate: float) -> Thresholds:
    detector, current = DETECTORS[profile.detector], profile.thresholds(level.name)
    # A rule on the mean can turn at a token's value that is no sentence's worst.
    options = cuts(
        np.append(level.scores(detector, current).values, detector.tokens(level.measured, current).values), profile
    )

    def too_many(threshold: float) -> bool:
        return bool(level.scores(detector, current | {"threshold": threshold}).flags[~level.labels].mean() > rate)

    return current | {"threshold": float(options[max(0, bisect_left(options.tolist(), True, key=too_many) - 1)])}


def best_cut(level: Level, profile: Profile, current: Thresholds, objective: str) -> float:
    """The best of all thresholds. For balanced accuracy, this is Youden's index."""
    detector = DETECTORS[profile.detector]
    values, flags = level.scores(detector, current)
    hits, alarms = Ranking(level.labels, detector.SIGN * values, flags).curve()
    merits = {
        "balanced_accuracy": hits / hits[-1] - alarms / alarms[-1],
        "f1": hits / (hits[-1] + hits + alarms),
        "f05": hits / (0.25 * hits[-1] + hits + alarms),
    }
    return float(cuts(values, profile)[merits[objective].argmax()])


def for_objective(level: Level, profile: Profile, objective: str) -> Thresholds:
    """A grid search. A threshold with no grid is searched in full."""
    detector, current = DETECTORS[profile.detector], profile.thresholds(level.name)
    grid = {key: values for key, values in profile.grids[level.name].items() if values}
    options = [current | dict(zip(grid, point, strict=True)) for point in product(*grid.values())]
    if "threshold" not in grid:
        options = [option | {"threshold": best_cut(level, profile, option, objective)} for option in options]
    return max(
        options, key=lambda option: decisions(level.labels, level.scores(detector, option).flags)[objective] or 0
    )


def tune(profile: Profile, levels: list[Level], goal: Goal) -> Profile:
    thresholds = dict(profile.levels)
    for level in levels:
        if level.labels.all() or (goal.false_alarms is None and not level.labels.any()):
            lacking = "correct" if level.labels.all() else "wrong"
            raise LintError(f"cannot tune: the sentences to tune on have no {lacking} {level.name}s")
        if goal.false_alarms is None:
            thresholds[level.name] = for_objective(level, profile, goal.objective or profile.objectives[level.name])
        else:
            thresholds[level.name] = for_false_alarms(level, profile, goal.false_alarms)
    return profile._replace(levels=thresholds)
