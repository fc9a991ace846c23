import multiprocessing

import msgspec
import numpy as np
import pytest
import torch

from gptad_lint.detectors.repair.ensemble import sigmoid, standardised
from gptad_lint.detectors.repair.feature_table import FeatureTable
from gptad_lint.detectors.repair.kinds import TagSet
from gptad_lint.detectors.repair.tagger import FAINTEST, TaggerConfig
from tests.model.test_gpu import GPUS
from training import config
from training.config import Schedule
from training.reranker import ensembles, fit
from training.reranker.cases import Mark
from training.tagger import distilling, fine_tuning, loader, pretraining, soft_labels
from training.tagger.learner import Learner, optimisers
from training.tagger.predictions import Predictions
from training.trainer import Task, Trainer
from training.verifier import adapters

CONFIG, TAGS, CPU = config.load(), TagSet.for_training(), torch.device("cpu")
SHAPE = msgspec.structs.replace(CONFIG.shape, width=32, inner=32, depth=2, feature_width=16)
pytestmark = pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="training needs fork")


def sentences(lengths):
    """Random units, each with a tag."""
    features = CONFIG.token_features
    limits = [50, 50, features.common_tokens, *[features.table_rows] * (len(features.sizes()) - 1), 3]
    rng = np.random.default_rng(0)
    return [rng.integers(limits, size=(length, len(limits)), dtype=np.uint16) for length in lengths]


@pytest.fixture
def learner():
    torch.manual_seed(0)
    embeddings = np.random.default_rng(0).normal(size=(50, 16)).astype(np.float32)
    learner = Learner(TaggerConfig(TAGS.names, CONFIG.token_features, SHAPE), embeddings)
    for name in ("synthetic", "real", "layers.0.mix", "layers.1.mix"):
        torch.nn.init.normal_(learner.tagger.get_submodule(name).weight, std=0.1)
    learner.embeddings = learner.embeddings.float()
    return learner


def test_a_batch_holds_each_sentence_whole():
    own = sentences(np.random.default_rng(0).integers(1, 60, 20))
    batch = loader.pack(own, 8, 128)
    assert all(np.array_equal(batch[batch[..., -1] == at][:, :-1], each) for at, each in enumerate(own, 1))


@torch.no_grad()
def test_a_tagger_that_agrees_with_its_teacher_has_nothing_to_learn(learner):
    own = sentences([9, 1, 5, 7, 2, 12])

    def loss_if_taught(temperature):
        logits = (learner.logits(loader.as_tensor(loader.pack([each], 1, len(each)))).float() for each in own)
        tables = ((each / temperature).softmax(2).numpy() for each in logits)
        batch, *labels = soft_labels.split(loader.pack(list(map(soft_labels.added_to, own, tables)), 2, 20))
        return distilling.losses(learner, 1, loader.as_tensor(batch), *labels)["real"].item()

    assert abs(loss_if_taught(1)) < 0.002 < 0.1 < loss_if_taught(2)


def test_a_shift_restores_how_often_errors_are_found():
    logits = torch.randn(500, 2, generator=torch.Generator().manual_seed(0)) * 3 + 5
    shift = torch.tensor([-0.9, 0.4])
    found = distilling.shift_to_total(logits, (logits + shift).sigmoid().sum(0))
    torch.testing.assert_close(found, shift, atol=1e-3, rtol=0)


def test_soft_labels_keep_a_faint_chance_of_an_error():
    table = np.zeros((1, 2, 20), np.float32)
    table[..., 0], table[..., 7] = 0.9999, 0.0001
    _, tags, probabilities = soft_labels.split(soft_labels.added_to(sentences([1])[0], table))
    assert tags[0, 1, :2].tolist() == [0, 7]
    assert [1 - probabilities[0, 1, 0], probabilities[0, 1, 1]] == pytest.approx([0.0001, 0.0001], rel=0.01)


@torch.no_grad()
def test_sentences_in_one_row_do_not_see_each_other(learner):
    own = sentences([9, 1, 5, 7, 2, 12])
    batch = loader.as_tensor(loader.pack(own, 2, 20))
    states, numbers = learner.states(batch), batch[..., loader.SENTENCE_COLUMN].flatten()
    for number, each in enumerate(own, 1):
        units = loader.as_tensor(each)[None]
        alone = learner.tagger.states(learner.embeddings[units[..., :2]], units[..., 2:-1])
        torch.testing.assert_close(states[numbers == number], alone, atol=1e-4, rtol=0)


@torch.enable_grad()
def test_real_errors_teach_the_layers_while_the_amendment_is_still_zero(learner):
    torch.nn.init.zeros_(learner.tagger.real.weight)
    own = CONFIG.fine_tuning
    batch = loader.as_tensor(loader.pack(sentences([20] * 21), own.real_rows + own.synthetic_rows, own.row_length))
    before = fine_tuning.losses(learner, own, batch)["real"]
    before.backward()
    torch.optim.SGD(learner.tagger.layers.parameters(), 0.1).step()
    assert fine_tuning.losses(learner, own, batch)["real"] < before - 0.01


@torch.no_grad()
def test_each_sentence_gets_its_own_predictions(learner):
    own = sentences([4, 9, 4, 1, 9, 4])
    for each, together in zip(own, fine_tuning.predict(learner, own), strict=True):
        (alone,) = fine_tuning.predict(learner, [each])
        np.testing.assert_allclose(together.restored(TAGS).table, alone.restored(TAGS).table, atol=0.03)


def test_stored_predictions_lose_only_the_faint_probabilities():
    table = (4 * torch.randn(9, 2, len(TAGS.names), generator=torch.Generator().manual_seed(0))).softmax(2)
    in_families = torch.arange(len(TAGS.names)) % 2 == torch.tensor([[0], [1]])
    restored = np.concatenate(
        [each.restored(TAGS).table for each in Predictions.of(table, in_families).split([2, 1, 6])]
    )
    np.testing.assert_allclose(restored[..., 1:], table[..., 1:], rtol=0.05, atol=FAINTEST)  # the first tag is "keep"


SCHEDULE = Schedule(rate=0.1, warm_up=3, report_every=2, steps=6, steady=0.5, streams=2, batches=3)
ROWS = torch.randn(2, 6 * 3, 5, 3, generator=torch.Generator().manual_seed(0))


def new_network():
    torch.manual_seed(0)
    return torch.nn.Linear(3, 2)


def trained(checkpoint, processes, stop_at=None):
    network = new_network()

    def batches(stream, steps_done):
        for index in range(steps_done * SCHEDULE.batches, len(ROWS[stream])):
            if index == stop_at:
                raise InterruptedError
            yield (ROWS[stream][index],)

    def losses(batch):
        return {"square": network(batch).square().mean()}

    task = Task("toy", network, losses, batches, lambda named: [torch.optim.Adam(named, SCHEDULE.rate)], SCHEDULE)
    Trainer(task._replace(validate=lambda: {"bias": network.bias[0].item()}), checkpoint, CPU, processes).fit()
    return network.state_dict()


@pytest.mark.parametrize("processes", [1, 2])
def test_the_trainer_takes_the_steps_of_a_plain_loop(tmp_path, capfd, processes):
    alone = new_network()
    optimiser = torch.optim.Adam(alone.parameters())
    for step, batches in enumerate(ROWS.split(SCHEDULE.batches, 1)):
        optimiser.zero_grad()
        with torch.enable_grad():
            alone(batches).square().mean((2, 3)).sum().backward()
        optimiser.param_groups[0]["lr"] = SCHEDULE.rate * SCHEDULE.share_of_rate(step)
        optimiser.step()
    torch.testing.assert_close(trained(tmp_path / "checkpoint", processes), alone.state_dict())
    reports = capfd.readouterr().out.splitlines()
    assert len(reports) == 3 and reports[-1].endswith(f"validation bias {alone.bias[0]:.4f}")


@pytest.mark.parametrize(("before", "after"), [(1, 2), (2, 1)])
def test_a_run_that_was_stopped_goes_on_to_the_same_weights(tmp_path, capfd, before, after):
    with pytest.raises((InterruptedError, torch.multiprocessing.ProcessRaisedException)):
        trained(tmp_path / "checkpoint", before, stop_at=10)
    torch.testing.assert_close(trained(tmp_path / "checkpoint", after), trained(tmp_path / "whole", 1))
    assert "going on from step 2" in capfd.readouterr().out


@pytest.mark.parametrize("device", ["cpu", GPUS[0]])
def test_the_tagger_learns_a_batch_on_the_device(learner, tmp_path, device):
    batch = loader.as_tensor(loader.pack(sentences([12] * 8), 4, 32)), torch.tensor([1, 40])
    task = Task(
        "tagger",
        learner,
        lambda *batch: pretraining.losses(learner, 0.1, *batch),
        lambda stream, done: iter(lambda: batch, None),
        lambda named: optimisers(named, 0.02),
        Schedule(rate=0.02, warm_up=1, report_every=30, steps=30),
    )
    before = task.losses(*batch)["tagging"].item()
    Trainer(task, tmp_path / "checkpoint", torch.device(device), 1).fit()
    assert task.losses(*(each.to(device) for each in batch))["tagging"].item() < before / 2


@pytest.mark.parametrize("device", ["cpu", GPUS[0]])
def test_an_ensemble_learns_the_odds_of_published_text_whatever_the_other_origins_have(tmp_path, device):
    rng = np.random.default_rng(0)
    rows, origins = rng.normal(size=(8000, 2)).astype(np.float32), rng.choice(["live", "hard"], 8000)
    truth = 2 * rows[:, 0] - 1
    targets = rng.random(8000) < sigmoid(truth + np.where(origins == "hard", 2, 0))
    table = FeatureTable(("signal", "noise"), rows)
    default = CONFIG.prefilter["words"]
    own = msgspec.structs.replace(default, hidden=8, schedule=default.schedule.with_steps(600))
    fitted = ensembles.fit(
        "toy", ensembles.Dataset(table, targets, np.ones(8000), origins), own, tmp_path, torch.device(device)
    )
    assert np.abs(sigmoid(fitted.logits(table)) - sigmoid(truth)).mean() < 0.04


def test_an_ensemble_gives_in_numpy_what_it_gave_in_torch():
    members = ensembles.Members(5, np.array(["live"]), CONFIG.reranker["words"].ensemble)
    rows, mean, spread = np.random.default_rng(0).normal(0, 9, (40, 5)).astype(np.float32), np.ones(5), np.full(5, 2.0)
    expected = members.logits(torch.from_numpy(standardised(rows, mean, spread)).float()).mean(0).detach()
    found = members.ensemble(tuple("abcde"), mean, spread).logits(FeatureTable(tuple("edcba"), rows[:, ::-1]))
    np.testing.assert_allclose(found, expected, atol=1e-5)


@torch.no_grad()
def test_adapters_that_are_taken_over_give_what_the_stored_ones_gave():
    torch.manual_seed(0)
    frozen, x = torch.nn.Linear(16, 24, bias=False), torch.randn(5, 16)
    stored, later = adapters.Adapted(frozen, rank=4), adapters.Adapted(frozen, rank=4)
    stored.up.weight.normal_()
    adapters.take_over({"product": later}, adapters.in_8_bits({"product": stored}))
    assert torch.allclose(later(x), stored(x), atol=0.05) and not torch.allclose(later(x), frozen(x), atol=0.5)


def test_calibration_finds_the_true_slope_and_offset():
    rng, table = np.random.default_rng(0), object.__new__(fit.EditTable)
    logits = rng.uniform(-1.9, 5, 20_000)
    table.marks = np.where(rng.random(20_000) < sigmoid(0.7 * logits - 1), Mark.RIGHT, Mark.WRONG)
    table.cases, table.origins = np.arange(20_000), np.full(20_000, "live")
    table.features = FeatureTable(("place.fragment",), np.zeros((20_000, 1)))
    assert fit.calibration(table, logits) == pytest.approx((0.7, -1), abs=0.06)
