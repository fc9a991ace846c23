"""Run the exported graphs. GPT-2's weights are inputs, so its blocks share theirs, and nothing is copied to load them.

Only items of one size attend together, and they are never padded. So each sum is made in one order, whatever the batch.
"""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np

from gptad_lint.core.files import MODEL_DATA
from gptad_lint.model import integrity
from gptad_lint.model.backends.onnx.convert import Arrays, Converted, mapped, tensors
from gptad_lint.model.backends.onnx.runtime import onnxruntime
from gptad_lint.model.batching import Batcher, of_one_size
from gptad_lint.model.gpt2 import Projected, Projection
from gptad_lint.model.protocol import FEATURE_COLUMNS, TOKEN_COLUMNS, TaggerNetwork, Tree
from gptad_lint.model.trees import positions_and_mask
from gptad_lint.model.weights import TaggerWeights

GRAPHS = Path(__file__).parent
DEPTH = 12
BATCH_TOKENS = 256  # larger batches fall out of the processor's cache
LOGIT_ROWS = 64  # always so many, since the order of a sum in fp32 follows the shape


def session(graph: Path, constants: Arrays | None = None) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    values = {name: onnxruntime.OrtValue.ortvalue_from_numpy(each) for name, each in (constants or {}).items()}
    if values:  # they are copied as the graph is opened
        options.add_external_initializers(list(values), list(values.values()))
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    # With these, each graph would keep the most memory that it ever needed.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    if graph.stem != "projection":  # the others run no faster for that, and would take half as long again to open
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(graph.read_bytes(), options, ["CPUExecutionProvider"])


def in_fixed_batches(project: Callable[[np.ndarray], Projected], states: Sequence[np.ndarray]) -> list[Projected]:
    ends = np.cumsum([len(each) for each in states])
    padded = np.pad(np.concatenate(states), ((0, -ends[-1] % LOGIT_ROWS), (0, 0)))
    parts = map(project, np.split(padded, len(padded) // LOGIT_ROWS))
    totals, favourites = (np.split(np.concatenate(each), ends)[:-1] for each in zip(*parts, strict=True))
    return list(map(Projected, totals, favourites))


class Step:
    """A graph, which takes what it needs of a block's weights."""

    def __init__(self, graph: str) -> None:
        self.graph = session(GRAPHS / f"{graph}.onnx")
        self.names = [each.name for each in self.graph.get_inputs()]

    def __call__(self, weights: Arrays, **inputs: np.ndarray) -> np.ndarray:
        given = weights | inputs
        return self.graph.run(None, {name: given[name] for name in self.names})[0]


class Block:
    """In steps, so that trees of all sizes share the matrix products."""

    def __init__(self) -> None:
        self.before, self.attend, self.after = map(Step, ("before_attention", "attend", "after_attention"))

    def __call__(self, weights: Arrays, x: np.ndarray, masks: Sequence[np.ndarray]) -> np.ndarray:
        groups = np.split(self.before(weights, x=x), np.cumsum([len(mask) * mask.shape[2] for mask in masks[:-1]]))
        mixed = [self.attend(weights, qkv=qkv, mask=mask) for qkv, mask in zip(groups, masks, strict=True)]
        return self.after(weights, x=x, mixed=np.concatenate(mixed))


class OnnxNetwork:
    """Blocks load when first used: many commits need only the tagger."""

    def __init__(self, folder: Path, data: Path = MODEL_DATA) -> None:
        checkpoint = tensors(mapped(file := folder / integrity.WEIGHTS))
        self.embeddings, self.positions = checkpoint["wte.weight"], checkpoint["wpe.weight"]
        self.window, self.converted = len(self.positions) - 1, Converted(file, data / "calibration.safetensors")
        self.block, self.norm = Block(), Step("norm")
        self.norm_weights = {name: checkpoint[f"ln_f.{name}"].copy() for name in ("weight", "bias")}
        self.blocks: list[Arrays] = []
        self.loading, self.batcher = threading.Lock(), Batcher("cpu", BATCH_TOKENS)

    def final_states(self, trees: Sequence[Tree]) -> list[np.ndarray]:
        with self.loading:
            self.blocks = self.blocks or [self.converted.block(index) for index in range(DEPTH)]
        start = self.converted.calibration["start"]

        def work(batch: list[Tree]) -> list[np.ndarray]:
            groups = (positions_and_mask(list(same)) for _, same in groupby(batch, lambda tree: len(tree.tokens)))
            positions, masks = zip(*groups, strict=True)
            tokens = np.concatenate([tree.tokens for tree in batch])
            x = self.embeddings[tokens] + self.positions[np.concatenate(positions)]
            for weights in self.blocks:
                x = self.block(weights, x, masks)
            parts = np.split(x, np.cumsum([len(tree.tokens) for tree in batch[:-1]]))
            return [self.norm(self.norm_weights, x=np.concatenate([start, own])) for own in parts]

        return self.batcher.map(work, trees, lambda tree: len(tree.tokens))

    def projection(self, tokens: np.ndarray | slice, top: int) -> Projection:
        """A shortlist stays in fp32. The whole vocabulary would take as long that way as all the blocks."""
        given = {"top": np.array(top, np.int64)}
        if isinstance(tokens, slice):
            with self.loading:
                graph = session(GRAPHS / "vocabulary.onnx", self.converted.vocabulary())
            return partial(in_fixed_batches, partial(self.on_vocabulary, graph, given))
        graph, given["table"] = session(GRAPHS / "projection.onnx"), self.embeddings[tokens]
        return partial(in_fixed_batches, lambda rows: Projected(*graph.run(None, given | {"states": rows})))

    def on_vocabulary(self, graph: onnxruntime.InferenceSession, given: Arrays, rows: np.ndarray) -> Projected:
        """The best tokens have most of the probability, so their logits are worked out again without rounding."""
        totals, best, rounded = graph.run(None, given | {"x": rows})
        exact = (self.embeddings[best] * rows[:, None]).sum(2)
        rest = (1 - np.exp(rounded - totals[:, None]).sum(1)).clip(min=0)
        totals = totals + np.log(rest + np.exp(exact - totals[:, None]).sum(1))
        return Projected(totals, np.take_along_axis(best, np.argsort(-exact, axis=1, kind="stable"), axis=1))

    def tagger(self, weights: TaggerWeights) -> TaggerNetwork:
        table = weights.arrays["token_features"].astype(np.float32)
        graph = session(weights.graph, weights.arrays | {"token_features": table})

        def work(batch: list[np.ndarray]) -> list[np.ndarray]:
            rows = np.stack(batch).astype(np.int64)
            inputs = {"words": self.embeddings[rows[..., TOKEN_COLUMNS]], "features": rows[..., FEATURE_COLUMNS].copy()}
            (probabilities,) = graph.run(None, inputs)
            return np.split(probabilities, len(batch))

        return lambda sentences: of_one_size(work, sentences, len, BATCH_TOKENS)
