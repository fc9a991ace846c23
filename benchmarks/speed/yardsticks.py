"""What gptad-lint's speed is held against: python -m benchmarks.speed.yardsticks SENTENCES.json DEVICE

Prints JSON. This runs as a process of its own, so that the benchmark's other timings share nothing with it.
"""

import json
import random
import sys
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import torch
import transformers

from gptad_lint.core.profile import DEFAULT_MODEL
from gptad_lint.model import files, machine
from gptad_lint.model.backends.onnx.network import BATCH_TOKENS
from gptad_lint.model.backends.onnx.runtime import onnxruntime
from gptad_lint.model.backends.pytorch.devices import pick_device
from gptad_lint.model.batching import GPU_TOKENS
from gptad_lint.model.networks.linear import DTYPES
from gptad_lint.model.protocol import Hardware

SAMPLE = 300  # sentences for the plain loop, which would take many minutes over them all
SHAPES = ((768, 2304), (768, 768), (768, 3072), (3072, 768))  # the products of one block


def plain_loop(sequences: list[list[int]], folder: Path, device: str) -> float:
    """Sentences a second for transformers in fp32, one at a time. Its start-up is left out, in its favour."""
    model = transformers.GPT2LMHeadModel.from_pretrained(folder).to(device).eval()
    sample = random.Random(0).sample(sequences, min(SAMPLE, len(sequences)))
    model(torch.tensor([sample[0]], device=device))
    started = time.perf_counter()
    for tokens in sample:
        ids = torch.tensor([[50256, *tokens[:1023]]], device=device)
        model(ids).logits[0, :-1].log_softmax(1).gather(1, ids[0, 1:, None]).tolist()
    return len(sample) / (time.perf_counter() - started)


def integer_product(rows: int, inputs: int, outputs: int) -> Callable[[], object]:
    weight = np.ones((inputs, outputs), np.int8)
    byte, levels = onnx.TensorProto.UINT8, onnx.numpy_helper.from_array(weight, "w")
    x, y = (onnx.helper.make_tensor_value_info(*each, None) for each in (("x", byte), ("y", onnx.TensorProto.INT32)))
    graph = onnx.helper.make_graph(
        [onnx.helper.make_node("MatMulInteger", ["x", "w"], ["y"])], "product", [x], [y], [levels]
    )
    model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 20)], ir_version=9)
    options, given = onnxruntime.SessionOptions(), {"x": np.ones((rows, inputs), np.uint8)}
    options.intra_op_num_threads = 1
    return partial(onnxruntime.InferenceSession(model.SerializeToString(), options).run, None, given)


def floating_product(rows: int, inputs: int, outputs: int, hardware: Hardware) -> Callable[[], object]:
    x, weight = (
        torch.randn(shape).to(hardware.device, DTYPES[hardware.precision])
        for shape in ((rows, inputs), (inputs, outputs))
    )
    return lambda: (x @ weight)[0, 0].item()  # waits for the GPU


def block_ceiling(hardware: Hardware) -> float:
    """Tokens a second through one block's matrix products, with nothing around them. On a CPU, every core counts."""
    on_cpu, seconds = hardware.device == "cpu", 0.0
    rows = BATCH_TOKENS if on_cpu else GPU_TOKENS
    for shape in SHAPES:
        product = integer_product(rows, *shape) if on_cpu else floating_product(rows, *shape, hardware)
        seconds += min(timeit.repeat(product, number=1, repeat=30))
    return rows / seconds * (machine.cores() if on_cpu else 1)


def main() -> None:
    torch.set_grad_enabled(False)
    device, folder = pick_device(sys.argv[2]), files.locate(DEFAULT_MODEL)
    hardware = Hardware(device, "int8" if device == "cpu" else "fp16")
    sentences = [sentence for page in json.loads(Path(sys.argv[1]).read_bytes()) for sentence in page]
    sequences = transformers.AutoTokenizer.from_pretrained(folder)(sentences).input_ids
    tokens = sum(map(len, sequences)) / len(sequences)
    figures = {
        "plain": plain_loop(sequences, folder, hardware.device),
        "ceiling": block_ceiling(hardware) / 12 / tokens,
    }
    print(json.dumps(figures | {"tokens": tokens, **hardware._asdict()}))


if __name__ == "__main__":
    main()
