"""Seeded random networks of the real shapes, so that these run on a machine that cannot download GPT-2."""

import numpy as np
import pytest
import torch
import transformers
from tokenizers import Tokenizer, models

from gptad_lint.detectors.repair.kinds import TagSet
from gptad_lint.model.backends.pytorch.encoder import TorchEncoder
from gptad_lint.model.backends.pytorch.network import TorchNetwork
from gptad_lint.model.networks.encoder import Encoder
from gptad_lint.model.networks.tagger import Tagger
from gptad_lint.model.protocol import Encoded, Hardware, Tree
from gptad_lint.model.weights import TaggerWeights
from training import config
from training.tagger import loader, quantizing
from training.verifier import adapters, tuning

GPUS = [
    pytest.param("cuda", marks=[pytest.mark.gpu, pytest.mark.skipif(not torch.cuda.is_available(), reason="no CUDA")]),
    pytest.param(
        "mps", marks=[pytest.mark.gpu, pytest.mark.skipif(not torch.backends.mps.is_available(), reason="no MPS")]
    ),
]
LENGTHS = (1, 2, 9, 9, 23, 60)


@pytest.fixture(autouse=True)
def no_gradients():
    with torch.no_grad():
        yield


@pytest.fixture(scope="module")
def random_gpt2(tmp_path_factory):
    torch.manual_seed(0)
    model, folder = transformers.GPT2LMHeadModel(transformers.GPT2Config()).eval(), tmp_path_factory.mktemp("random")
    model.save_pretrained(folder)
    return model, lambda device, precision: TorchNetwork(
        folder, model.config.to_dict(), torch.device(device), precision
    )


@pytest.mark.parametrize("device", GPUS)
@pytest.mark.parametrize(("precision", "tolerance"), [("fp32", 1e-3), ("fp16", 0.02)])
def test_gpt2_on_a_gpu_matches_transformers_on_the_cpu(random_gpt2, device, precision, tolerance):
    (model, load), rng = random_gpt2, np.random.default_rng(0)
    network, sequences = load(device, precision), [rng.integers(50_000, size=size).tolist() for size in LENGTHS]
    projected = network.projection(slice(None), 1)(states := network.final_states(list(map(Tree, sequences))))
    for tokens, own, (totals, _) in zip(sequences, states, projected, strict=True):
        expected = model(torch.tensor([[50256, *tokens]])).logits[0].log_softmax(1)
        np.testing.assert_allclose(own @ network.embeddings.T - totals[:, None], expected, atol=tolerance)


@pytest.mark.parametrize("device", ["cpu", *GPUS])
def test_the_tagger_gives_in_a_padded_batch_what_it_was_trained_to_give(random_gpt2, device):
    network, rng = random_gpt2[1](device, "fp32"), np.random.default_rng(0)
    shape, features = config.load().shape, config.load().token_features
    tagger = Tagger(shape, features.table_rows, len(TagSet.for_training().names), torch.nn.Linear).eval()
    torch.nn.init.normal_(tagger.token_features)
    sentences = [
        rng.integers(features.table_rows, size=(size, 2 + len(features.sizes())), dtype=np.uint16) for size in LENGTHS
    ]
    rows = [torch.from_numpy(each.astype(int))[None] for each in sentences]
    expected = [tagger(network.wte.cpu()[each[..., :2]], each[..., 2:]).log() for each in rows]
    sample = loader.pack([np.pad(each, ((0, 0), (0, 1))) for each in sentences], 2, 64)
    found = network.tagger(TaggerWeights(quantizing.in_eight_bits(tagger, network.embeddings, sample), shape, None))(
        sentences
    )
    np.testing.assert_allclose(np.log(np.concatenate(found)), torch.cat(expected), atol=0.06)


@pytest.mark.parametrize("device", ["cpu", *GPUS])
def test_the_encoder_gives_with_merged_adapters_what_it_was_trained_to_give(tmp_path, device, monkeypatch):
    """Training packs sentences into rows, and the linter pads them. The longest outreaches the sliding window."""
    monkeypatch.setattr(tuning.precision, "fastest_on", lambda device: torch.float32)
    torch.manual_seed(0)
    shape = transformers.ModernBertConfig(num_hidden_layers=3, local_attention=32, initializer_range=0.05)
    transformers.ModernBertModel(shape).save_pretrained(tmp_path)
    Tokenizer(models.BPE()).save(str(tmp_path / "tokenizer.json"))
    encoder, rng = Encoder(tmp_path, tags=5), np.random.default_rng(0)
    added = adapters.add_to(encoder, rank=4, frozen_layers=1, dtype=torch.float32)
    for each in added.values():
        torch.nn.init.normal_(each.up.weight, std=0.1)
    sentences = [rng.integers(50_000, size=size) for size in LENGTHS]
    batch = loader.as_tensor(loader.pack([np.column_stack([each] * 3) for each in sentences], 2, 64))
    trained = encoder.logits(tuning.states_of(encoder, batch)).softmax(-1)
    expected = [trained[batch[..., loader.SENTENCE_COLUMN] == number + 1] for number in range(len(sentences))]
    arrays = adapters.in_8_bits(added) | {
        f"head.{name}": each.numpy() for name, each in encoder.head.state_dict().items()
    }
    network = TorchEncoder(tmp_path, Hardware(device, "fp32"), threads=1).tagger(arrays)
    found = network([Encoded(each.tolist(), np.arange(len(each))) for each in sentences])
    np.testing.assert_allclose(np.concatenate(found), torch.cat(expected), atol=0.01)
