import json

import numpy as np
import pytest
import torch
import transformers

from gptad_lint.core.errors import LintError
from gptad_lint.model import backends, machine
from gptad_lint.model.backends.pytorch import devices
from gptad_lint.model.backends.pytorch.network import CPU, TorchNetwork
from gptad_lint.model.batching import Batcher
from gptad_lint.model.protocol import Request, Tree
from gptad_lint.model.tokens import load_tokenizer
from tests.model.test_gpu import GPUS

TEXTS = [
    "The server reads its settings when it starts.",
    "Hello",
    "Each worker keeps a small pool of connections, and closes those that have been idle for a minute.",
    "If the file is missing, the command prints an error and exits with a nonzero status code.",
    "A café in 東京 charges ¥500 (or so) for <|endoftext|> tea.",
    "You can change this behaviour by passing a different value to the constructor.",
]


@pytest.fixture(autouse=True)
def no_gradients():
    with torch.no_grad():
        yield


@pytest.fixture(scope="module")
def sequences(gpt2_folder):
    return [encoding.ids for encoding in load_tokenizer(gpt2_folder).encode_batch(TEXTS)]


@pytest.fixture(scope="module")
def expected(gpt2_folder, sequences):
    model = transformers.GPT2LMHeadModel.from_pretrained(gpt2_folder).eval()
    logits = [model(torch.tensor([[50256, *tokens[:-1]]])).logits[0].detach() for tokens in sequences]
    return torch.cat(
        [each.log_softmax(1)[range(len(tokens)), tokens] for each, tokens in zip(logits, sequences, strict=True)]
    )


def log_probabilities(folder, request, sequences):
    model, _ = backends.load(folder, request)
    found = model.run(model.predict, sequences, len)
    return torch.cat([torch.from_numpy(each.log_p).float() for each in found])


def errors(folder, request, sequences, expected):
    return (log_probabilities(folder, request, sequences) - expected).abs()


def test_fp32_matches_transformers(gpt2_folder, sequences, expected):
    assert errors(gpt2_folder, Request("cpu", "fp32"), sequences, expected).max() < 1e-3


def test_bf16_is_close_to_transformers(gpt2_folder, sequences, expected, monkeypatch):
    if not devices.has_bf16():  # torch's own slow product rounds in the same places
        monkeypatch.setattr(torch.backends.mkldnn, "is_available", lambda: False)
        monkeypatch.setattr(devices, "has_bf16", lambda: True)
    assert 1e-3 < errors(gpt2_folder, Request("cpu", "bf16"), sequences, expected).mean() < 0.05


def test_int8_is_close_to_transformers(gpt2_folder, sequences, expected):
    assert 1e-3 < errors(gpt2_folder, Request("cpu", "int8"), sequences, expected).mean() < 0.05


@pytest.mark.parametrize("device", GPUS)
def test_gpu_is_close_to_transformers_on_the_cpu(gpt2_folder, sequences, expected, device):
    assert errors(gpt2_folder, Request(device, "fp16"), sequences, expected).mean() < 0.05


def test_a_tree_gives_the_states_of_its_branches(gpt2_folder):
    model = TorchNetwork(gpt2_folder, json.loads((gpt2_folder / "config.json").read_bytes()), CPU, "fp32")
    (tree,) = model.final_states([Tree([464, 3797, 3332, 3290, 4966], [-1, 0, 1, 0, 3])])
    one, other = model.final_states([Tree([464, 3797, 3332]), Tree([464, 3290, 4966])])
    np.testing.assert_allclose(tree, np.concatenate([one, other[2:]]), atol=2e-3, rtol=1e-4)


def test_the_end_of_text_mark_in_a_document_is_text(sequences):
    assert 50256 not in sequences[4]


@pytest.mark.parametrize(
    "message",
    [
        "CUDA out of memory",
        "DefaultCPUAllocator: not enough memory: you tried to allocate 9 bytes.",
        "CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`",
    ],
)
def test_running_out_of_memory_shrinks_the_batch(message):
    def work(batch):
        if sum(batch) > 100:
            raise RuntimeError(message)
        return [-size for size in batch]

    sizes = [30, 5, 70, 30, 1, 90] * 5
    assert Batcher("cpu").map(work, sizes, int) == [-size for size in sizes]
    with pytest.raises(LintError, match="too little memory"):
        Batcher("cpu").map(work, [101], int)


@pytest.mark.parametrize(
    ("files", "quota"),
    [
        ({"cpu.max": "max 100000"}, None),
        ({"cpu.max": "250000 100000"}, 2),
        ({"cpu.max": "400000 100000", "a/cpu.max": "50000 100000", "a/b/cpu.max": "max 100000"}, 1),
        ({"cpu/cpu.cfs_quota_us": "300000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 3),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, None),
    ],
)
def test_container_quota(folder, files, quota):
    for name, content in files.items():
        folder.write(name, content)
    assert machine.cpu_quota(folder.root, folder.write("membership", "0::/a/b\n")) == quota
