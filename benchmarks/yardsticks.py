"""What gptad-lint's speed is held against: python -m benchmarks.yardsticks SENTENCES.json DEVICE

Prints JSON. This runs as a process of its own, so that the benchmark's other timings share nothing with it.
"""

import json
import random
import sys
import time
from pathlib import Path

import torch
import transformers

from gptad_lint.core.profile import DEFAULT_MODEL
from gptad_lint.model import files
from gptad_lint.model.backends.pytorch import choose_hardware
from gptad_lint.model.batching import Batcher
from gptad_lint.model.networks import linear
from gptad_lint.model.protocol import Hardware, Request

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


def block_ceiling(hardware: Hardware) -> float:
    """Tokens a second through one block's matrix products, with nothing around them."""
    device = torch.device(hardware.device)
    rows, seconds = Batcher(hardware.device).tokens, 0.0
    for inputs, outputs in SHAPES:
        if hardware.precision == "int8":
            product = linear.integer_product(torch.randint(-64, 64, (inputs, outputs)), torch.ones(outputs))
            x = torch.randint(256, (rows, inputs), dtype=torch.uint8)
        else:
            product = linear.floating_product(torch.randn(inputs, outputs), hardware.precision, device)
            x = torch.randn(rows, inputs).to(device, linear.DTYPES[hardware.precision])
        times = []
        for _ in range(30):
            started = time.perf_counter()
            product(x)[0, 0].item()  # waits for a GPU
            times.append(time.perf_counter() - started)
        seconds += min(times)
    return rows / seconds


def main() -> None:
    torch.set_grad_enabled(False)
    hardware, folder = choose_hardware(Request(sys.argv[2]), allows_int8=True), files.locate(DEFAULT_MODEL)
    sequences = transformers.AutoTokenizer.from_pretrained(folder)(json.loads(Path(sys.argv[1]).read_bytes())).input_ids
    tokens = sum(map(len, sequences)) / len(sequences)
    figures = {
        "plain": plain_loop(sequences, folder, hardware.device),
        "ceiling": block_ceiling(hardware) / 12 / tokens,
    }
    print(json.dumps(figures | {"tokens": tokens, **hardware._asdict()}))


if __name__ == "__main__":
    main()
