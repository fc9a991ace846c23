import numpy as np
import pytest
import torch

from gptad_lint.detectors.repair.reading import FIRST_ROWS, SHORTLIST, TRAITS
from gptad_lint.detectors.repair.tags import NAMES
from training import feed, team, tuning
from training.learner import Learner


def sentences(lengths):
    """Random units, each with a tag."""
    limits = [50, 50, SHORTLIST, *[FIRST_ROWS[-1]] * (len(TRAITS) - 1), len(NAMES)]
    rng = np.random.default_rng(0)
    return [rng.integers(limits, size=(length, len(limits)), dtype=np.uint16) for length in lengths]


@pytest.fixture
def learner():
    torch.manual_seed(0)
    learner = Learner(np.random.default_rng(0).normal(size=(50, 16)).astype(np.float32))
    for name in ("planted", "real", "layers.0.mix", "layers.7.mix"):
        torch.nn.init.normal_(learner.screen.get_submodule(name).weight, std=0.1)
    learner.words = learner.words.float()
    return learner


@torch.no_grad()
def test_sentences_in_one_row_do_not_see_each_other(learner):
    own = sentences([9, 1, 5, 7, 2, 12])
    batch = feed.as_tensor(feed.pack(own, 2, 20))
    states, numbers = learner.states(batch), batch[..., feed.SENTENCE_COLUMN].flatten()
    for number, each in enumerate(own, 1):
        units = feed.as_tensor(each)[None]
        alone = learner.screen.states(learner.words[units[..., :2]], units[..., 2:-1])
        torch.testing.assert_close(states[numbers == number], alone, atol=1e-4, rtol=0)


@torch.enable_grad()
def test_real_errors_teach_the_layers_while_the_amendment_is_still_zero(learner):
    torch.nn.init.zeros_(learner.screen.real.weight)
    batch = feed.as_tensor(feed.pack(sentences([20] * 21), tuning.REAL_ROWS + tuning.PLANTED_ROWS, tuning.ROW))
    _, before = tuning.losses(learner, batch)
    before.backward()
    torch.optim.SGD(learner.screen.layers.parameters(), 0.01).step()
    assert tuning.losses(learner, batch)[1] < before - 0.01


def test_a_team_takes_the_steps_that_one_process_would_take():
    torch.manual_seed(0)
    steps, rows = 4, torch.randn(team.MEMBERS, 4 * team.BATCHES, 5, 3)
    shared, alone = torch.nn.Linear(3, 2), torch.nn.Linear(3, 2)
    alone.load_state_dict(shared.state_dict())
    course = team.Course(
        lambda batch: shared(batch).square().mean(0),
        lambda member: ((batch,) for batch in rows[member]),
        lambda named: [torch.optim.SGD(named, 1)],
        steps,
        0.5,
    )
    with torch.compiler.set_stance("force_eager"):
        team.fit(shared, course)
    for step, batches in enumerate(rows.split(team.BATCHES, 1)):
        alone.zero_grad()
        with torch.enable_grad():
            alone(batches).square().mean(2).sum().backward()
        torch.optim.SGD(alone.parameters(), course.rate(step)).step()
    torch.testing.assert_close(shared.state_dict(), alone.state_dict())


@torch.no_grad()
def test_each_sentence_gets_its_own_opinions(learner):
    own = [(None, each) for each in sentences([4, 9, 4, 1, 9, 4])]
    for pair, together in zip(own, tuning.judge(learner, own), strict=True):
        (alone,) = tuning.judge(learner, [pair])
        np.testing.assert_allclose(together.dense(), alone.dense(), atol=0.03)
