"""Run the exported graphs. Their weights are inputs, so all blocks share theirs, and nothing is copied to load them.

Only items of one size attend together, and nothing is padded. So each sum is made in one order, whatever the batch.
"""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path

import numpy as np

from gptad_lint.core.files import MODEL_DATA
from gptad_lint.model import integrity
from gptad_lint.model.backends.onnx.convert import Converted, mapped, tensors
from gptad_lint.model.backends.onnx.graphs import GRAPHS, Arrays, are_signed_products_exact, as_signed, session, twin_of
from gptad_lint.model.backends.onnx.runtime import onnxruntime
from gptad_lint.model.batching import Batcher, of_one_size
from gptad_lint.model.gpt2 import Projected, Projection
from gptad_lint.model.protocol import FEATURE_COLUMNS, TOKEN_COLUMNS, TaggerNetwork, Tree
from gptad_lint.model.trees import positions_and_mask
from gptad_lint.model.weights import TAGGER_GRAPH, TaggerWeights

DEPTH = 12
BATCH_TOKENS = 256  # larger batches fall out of the processor's cache
LOGIT_ROWS = 128


class Step:
    """A graph, which takes what it needs of a block's weights."""

    def __init__(self, name: str, is_signed: bool = False) -> None:
        graph = GRAPHS / f"{name}.onnx"
        self.graph = session(twin_of(graph) if is_signed else graph)
        self.names = [each.name for each in self.graph.get_inputs()]

    def __call__(self, weights: Arrays, **inputs: np.ndarray) -> np.ndarray:
        given = weights | inputs
        return self.graph.run(None, {name: given[name] for name in self.names})[0]


class Block:
    """In steps, so that trees of all sizes share the matrix products."""

    def __init__(self, is_signed: bool) -> None:
        self.before, self.after = Step("before_attention", is_signed), Step("after_attention", is_signed)
        self.attend = Step("attend")

    def __call__(self, weights: Arrays, x: np.ndarray, masks: Sequence[np.ndarray]) -> np.ndarray:
        groups = np.split(self.before(weights, x=x), np.cumsum([len(mask) * mask.shape[2] for mask in masks[:-1]]))
        mixed = [self.attend(weights, qkv=qkv, mask=mask) for qkv, mask in zip(groups, masks, strict=True)]
        return self.after(weights, x=x, mixed=np.concatenate(mixed))


class OnnxNetwork:
    """Blocks load when first used: many commits need only the tagger."""

    def __init__(self, folder: Path, data: Path = MODEL_DATA) -> None:
        self.is_signed = are_signed_products_exact()
        opener = ThreadPoolExecutor(1)  # opens the tagger's graph while the tokenizer holds the GIL
        self.opening = {data / TAGGER_GRAPH: opener.submit(self.open_tagger, data / TAGGER_GRAPH)}
        opener.shutdown(wait=False)
        checkpoint = tensors(mapped(file := folder / integrity.WEIGHTS))
        self.embeddings, self.positions = checkpoint["wte.weight"], checkpoint["wpe.weight"]
        self.window = len(self.positions) - 1
        self.converted = Converted(file, data / "calibration.safetensors", self.is_signed)
        self.block, self.norm = Block(self.is_signed), Step("norm")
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
        graph = session(GRAPHS / "projection.onnx")
        given = {"table": np.require(self.embeddings[tokens], requirements=["C", "A"]), "top": np.array(top, np.int64)}

        def project(states: np.ndarray) -> Projected:
            firsts = range(0, len(states), LOGIT_ROWS)
            parts = [graph.run(None, given | {"states": states[first : first + LOGIT_ROWS]}) for first in firsts]
            return Projected(*map(np.concatenate, zip(*parts, strict=True)))

        return lambda states: list(map(project, states))

    def open_tagger(self, graph: Path) -> onnxruntime.InferenceSession:
        return session(twin_of(graph) if self.is_signed else graph)

    def tagger(self, weights: TaggerWeights) -> TaggerNetwork:
        opening = self.opening.get(weights.graph)
        graph = opening.result() if opening else self.open_tagger(weights.graph)
        given = as_signed(weights.arrays) if self.is_signed else weights.arrays
        given = given | {"token_features": given["token_features"].astype(np.float32)}

        def work(batch: list[np.ndarray]) -> list[np.ndarray]:
            rows = np.stack(batch).astype(np.int64)
            inputs = {"words": self.embeddings[rows[..., TOKEN_COLUMNS]], "features": rows[..., FEATURE_COLUMNS].copy()}
            (probabilities,) = graph.run(None, given | inputs)
            return np.split(probabilities, len(batch))

        return lambda sentences: of_one_size(work, sentences, len, BATCH_TOKENS)
