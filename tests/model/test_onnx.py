import os
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch

from gptad_lint.core.files import MODEL_DATA
from gptad_lint.detectors.repair.tagger import TaggerConfig
from gptad_lint.model import weights
from gptad_lint.model.backends.onnx import convert, network
from gptad_lint.model.backends.onnx.network import OnnxNetwork
from gptad_lint.model.networks.linear import FixedRange, RangeByRow
from gptad_lint.model.protocol import Tree
from tests.conftest import TYPO
from training import export


def test_the_graphs_are_up_to_date_and_hold_no_weights(tmp_path):
    export.export_gpt2(tmp_path)
    shipped, fresh = (
        {file.name: file.read_bytes() for file in each.glob("*.onnx")} for each in (network.GRAPHS, tmp_path)
    )
    assert [name for name in shipped | fresh if shipped.get(name) != fresh.get(name)] == [], (
        "run python -m training.export"
    )
    config = weights.describe(MODEL_DATA / "tagger.safetensors", TaggerConfig).config
    is_current = (tagger := export.tagger_graph(config)) == (MODEL_DATA / weights.TAGGER_GRAPH).read_bytes()
    assert is_current, "run python -m training.export"
    assert sum(map(len, shipped.values())) + len(tagger) < 300_000


@pytest.mark.parametrize("rows", [1, 2, 7, 40])
def test_the_largest_bytes_do_not_saturate(rows, tmp_path):
    """On x86 without VNNI they would, if neighbouring weights were both large. torch works them out in fp64."""
    rng, product = np.random.default_rng(0), RangeByRow(768, 72)
    weight = rng.choice([-1, 0, 1], (768, 72)) * rng.uniform(0.9, 1, (768, 72))
    arrays = convert.quantise(weight, np.zeros(72), np.zeros(768), np.linalg.norm(weight, axis=1))
    assert np.abs(arrays["levels"].astype(int).reshape(-1, 2, 72).sum(1)).max() in (127, 128)
    product.load_state_dict({name: torch.from_numpy(each) for name, each in arrays.items()})
    x = torch.ones(rows, 768).index_fill(1, torch.tensor(0), 0)  # all but one round to 255
    (tmp_path / "graph").write_bytes(export.graph_of(product, {"x": (x, {0: "rows"})}))
    (found,) = network.session(tmp_path / "graph").run(None, arrays | {"x": x.numpy()})
    np.testing.assert_allclose(found, product(x), atol=1e-3)


def test_a_fixed_range_clips_what_is_beyond_it_and_its_weights_are_copied(tmp_path):
    rng, product = np.random.default_rng(0), FixedRange(256, 72)
    arrays = convert.quantise(rng.normal(size=(256, 72)), rng.normal(size=72), np.zeros(256), np.ones(256))
    del arrays["column_sums"]
    product.load_state_dict({name: torch.tensor(each) for name, each in arrays.items()})
    x = torch.tensor(rng.normal(size=(7, 256)) * np.geomspace(1, 1000, 7)[:, None]).float()
    inputs = {"x": (x, {0: "rows"})}
    (tmp_path / "graph").write_bytes(export.with_constant_weights(export.graph_of(product, inputs), inputs))
    opened = network.session(tmp_path / "graph", arrays)
    for each in arrays.values():
        each.fill(0)
    np.testing.assert_allclose(opened.run(None, {"x": x.numpy()})[0], product(x), atol=1e-2)


def test_the_shipped_taggers_weights_cannot_saturate():
    arrays, _ = weights.read(MODEL_DATA / "tagger.safetensors", TaggerConfig)
    levels = [each.astype(int) for name, each in arrays.items() if name.endswith(".levels")]
    assert max(np.abs(each[::2] + each[1::2]).max() for each in levels) <= 128


@pytest.mark.parametrize("tokens", [np.arange(3001), slice(None)])
def test_a_states_projection_is_the_same_bits_in_any_batch(gpt2_folder, tokens):
    rng, project = np.random.default_rng(0), OnnxNetwork(gpt2_folder).projection(tokens, 3)
    states = [rng.normal(size=(rows, 768)).astype(np.float32) for rows in (1, 5, 70, 2, 50, 17)]
    for own, together in zip(states, project(states), strict=True):
        assert all(map(np.array_equal, project([own])[0], together)) and len(together.totals) == len(own)


def test_a_trees_states_are_the_same_bits_in_any_batch(gpt2_folder):
    rng, model = random.Random(0), OnnxNetwork(gpt2_folder)
    trees = [Tree(rng.choices(range(50_000), k=size)) for size in (1, 1, 1, 2, 2, 7, 7, 7, 7, 18, 18)]
    together = model.final_states(trees)
    assert all(np.array_equal(model.final_states([tree])[0], each) for tree, each in zip(trees, together, strict=True))


def test_the_taggers_probabilities_are_the_same_bits_in_any_batch(gpt2_folder):
    rng = np.random.default_rng(0)
    arrays, config = weights.read(MODEL_DATA / "tagger.safetensors", TaggerConfig)
    tag = OnnxNetwork(gpt2_folder).tagger(
        weights.TaggerWeights(arrays, config.shape, MODEL_DATA / weights.TAGGER_GRAPH)
    )
    sentences = [
        rng.integers(8000, size=(size, 2 + len(config.token_features.sizes())))
        for size in (1, 1, 1, 2, 2, 7, 7, 7, 7, 18, 18)
    ]
    assert all(np.array_equal(tag([one])[0], each) for one, each in zip(sentences, tag(sentences), strict=True))


@pytest.fixture
def converted(gpt2_folder, tmp_path):
    found = convert.Converted(gpt2_folder / "model.safetensors", MODEL_DATA / "calibration.safetensors")
    found.folder = tmp_path / "cache/gpt2/version"
    return found


def are_equal(one, other):
    return one.keys() == other.keys() and all(np.array_equal(one[name], other[name]) for name in one)


def test_a_block_is_converted_once_and_again_if_it_is_damaged(converted, monkeypatch):
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(converted.block, [3, 3])
    (file,) = converted.folder.iterdir()
    sound = file.read_bytes()
    for damaged in (b"", sound[:-9], sound[:999_999] + bytes(9) + sound[1_000_008:]):
        file.write_bytes(damaged)
        assert are_equal(converted.block(3), first) and file.read_bytes() == sound
    monkeypatch.setattr(converted, "make", None)
    assert are_equal(converted.block(3), second)


def test_converting_drops_what_other_releases_made_long_ago(converted):
    for name in ("old", "recent"):
        (converted.folder.parent / name).mkdir(parents=True)
    os.utime(converted.folder.parent / "old", (0, 0))
    converted.block(0)
    assert sorted(path.name for path in converted.folder.parent.iterdir()) == ["recent", "version"]


def test_a_cache_folder_that_cannot_be_written_is_no_failure(converted, tmp_path):
    (tmp_path / "cache").write_text("a file, so no folder can be made here")
    assert are_equal(converted.block(0), converted.make(0))


@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache folder by XDG_CACHE_HOME")
def test_a_first_run_keeps_the_weights_in_the_users_cache_and_starts_no_telemetry(folder, gpt2_folder, tmp_path):
    """ONNX Runtime's telemetry would leave a folder there too, with an id of the device."""
    folder.write("a.md", TYPO)
    env = {
        "HOME": str(tmp_path / "home"),
        "XDG_CACHE_HOME": str(tmp_path / "home"),
        "GPTAD_CACHE_DIR": str(tmp_path / "results"),
    }
    folder.env = {name: value for name, value in folder.env.items() if name not in ("CI", "ORT_DISABLE_TELEMETRY")}
    assert folder.run("--device", "cpu", "--model", str(gpt2_folder), env=env).returncode == 1
    assert [path.name for path in (tmp_path / "home").iterdir()] == ["gptad-lint"]
    assert list((tmp_path / "home").rglob("0.bin")) and not list((tmp_path / "results").rglob("*.bin"))
