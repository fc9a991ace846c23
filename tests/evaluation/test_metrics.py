import numpy as np
import pytest
from sklearn import metrics

from gptad_lint.detectors import DETECTORS
from gptad_lint.evaluation.items import from_tokens
from gptad_lint.evaluation.levels import Level
from gptad_lint.evaluation.metrics import Ranking
from gptad_lint.evaluation.tuning import Goal, tune
from gptad_lint.project.profiles import Profiles


def sample(seed):
    rng = np.random.default_rng(seed)
    labels = rng.random(900) < 0.3
    return labels, (labels + rng.normal(size=900)).round(1)  # with ties


@pytest.mark.parametrize("seed", range(5))
def test_figures_agree_with_scikit_learn(seed):
    labels, scores = sample(seed)
    flags = scores > 0.7
    rates, recalls, _ = metrics.roc_curve(labels, scores, drop_intermediate=False)
    assert Ranking(labels, scores, flags).figures() == pytest.approx(
        {
            "precision": metrics.precision_score(labels, flags),
            "recall": metrics.recall_score(labels, flags),
            "f1": metrics.f1_score(labels, flags),
            "f05": metrics.fbeta_score(labels, flags, beta=0.5),
            "auroc": metrics.roc_auc_score(labels, scores),
            "balanced_accuracy": metrics.balanced_accuracy_score(labels, flags),
            "false_alarm_rate": 1 - metrics.recall_score(~labels, ~flags),
            "recall_at_low_false_alarms": recalls[rates <= 0.005].max(),
        }
    )


def test_intervals_are_seeded_and_as_wide_as_theory_says():
    labels, scores = sample(0)
    ranking = Ranking(labels, scores, scores > 0.7)
    low, high = ranking.intervals(np.arange(900))["recall"]
    recall = ranking.figures()["recall"]
    assert [low, high] == ranking.intervals(np.arange(900))["recall"]
    assert high - low == pytest.approx(2 * 1.96 * (recall * (1 - recall) / labels.sum()) ** 0.5, rel=0.2)


def level_of(labels, column, values):
    items = [from_tokens(["word"], bool(label), None) for label in labels]
    return Level("sentence", items, [{"span": np.array([[0, 4]]), column: np.array([value])} for value in values])


def flags_after_tuning(detector, level, goal):
    thresholds = tune(Profiles(DETECTORS).for_detector(detector), [level], goal).thresholds("sentence")
    return thresholds["threshold"], level.scores(DETECTORS[detector], thresholds).flags


def test_youdens_index():
    labels, scores = sample(1)
    _, flags = flags_after_tuning("position-youden", level_of(labels, "position", scores), Goal())
    rates, recalls, _ = metrics.roc_curve(labels, scores)
    assert flags[labels].mean() - flags[~labels].mean() == pytest.approx((recalls - rates).max())


def test_the_grid_comes_from_the_profile():
    level = level_of([0, 0, 1, 1], "p", [0.1, 7e-5, 2e-5, 1e-7])
    assert flags_after_tuning("baseline", level, Goal())[0] == 5e-5


def test_a_named_false_alarm_rate_is_met_and_not_undershot():
    level = level_of([0] * 200 + [1], "p", np.exp(-np.arange(1, 202) / 10))
    assert flags_after_tuning("baseline", level, Goal(false_alarms=0.02))[1][:200].sum() == 4


def test_a_word_takes_its_worst_token():
    item = from_tokens(["Unreal", "is", "n't"], True, [(0, 1, "")])
    measurement = {"span": np.array([[0, 2], [2, 6], [6, 12]]), "p": np.array([0.5, 0.001, 0.2])}
    values, flags = Level("token", [item], [measurement]).scores(DETECTORS["baseline"], {"threshold": 0.01})
    assert (values.tolist(), flags.tolist()) == (pytest.approx([0.001, 0.2, 0.2]), [True, False, False])
