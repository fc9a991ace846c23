"""Run the exported graphs. Their weights are inputs, so all blocks share one graph, and nothing is copied to load them.

Only items of one size share a batch, and nothing is padded. So each sum is made in one order, whatever the batch.
"""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from gptad_lint.core.files import DATA
from gptad_lint.model import integrity
from gptad_lint.model.backends.onnx.convert import Arrays, Converted, mapped, tensors
from gptad_lint.model.backends.onnx.runtime import onnxruntime
from gptad_lint.model.batching import of_one_size
from gptad_lint.model.gpt2 import Projected, Projection
from gptad_lint.model.protocol import Tagger, Tree
from gptad_lint.model.trees import positions_and_mask

GRAPHS = Path(__file__).parent
DEPTH = 12
BATCH_TOKENS = 256  # larger batches fall out of the processor's cache
LOGIT_ROWS = 128


def session(graph: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    # With these, each graph would keep the most memory that it ever needed.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    if graph in ("block", "screen"):  # it runs no faster for that, and would take half as long again to open
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession((GRAPHS / f"{graph}.onnx").read_bytes(), options, ["CPUExecutionProvider"])


class OnnxNetwork:
    """Blocks load when first used: many commits need only the screen."""

    def __init__(self, folder: Path, data: Path = DATA) -> None:
        self.screen = (opener := ThreadPoolExecutor(1)).submit(session, "screen")  # while the tokenizer holds the GIL
        opener.shutdown(wait=False)
        checkpoint = tensors(mapped(file := folder / integrity.WEIGHTS))
        self.embeddings, self.positions = checkpoint["wte.weight"], checkpoint["wpe.weight"]
        self.window, self.converted = len(self.positions) - 1, Converted(file, data / "calibration.safetensors")
        self.block, self.norm = session("block"), session("norm")
        self.norm_weights = {name: checkpoint[f"ln_f.{name}"].copy() for name in ("weight", "bias")}
        self.blocks: list[Arrays] = []
        self.loading = threading.Lock()

    def final_states(self, trees: Sequence[Tree]) -> list[np.ndarray]:
        with self.loading:
            self.blocks = self.blocks or [self.converted.block(index) for index in range(DEPTH)]
        start = self.converted.calibration["start"]

        def work(batch: list[Tree]) -> list[np.ndarray]:
            positions, mask = positions_and_mask(batch)
            x = self.embeddings[np.concatenate([tree.tokens for tree in batch])] + self.positions[positions]
            for weights in self.blocks:
                (x,) = self.block.run(None, weights | {"x": x, "mask": mask})
            rows = (np.concatenate([start, own]) for own in np.split(x, len(batch)))
            return [self.norm.run(None, self.norm_weights | {"x": own})[0] for own in rows]

        return of_one_size(work, trees, lambda tree: len(tree.tokens), BATCH_TOKENS)

    def projection(self, tokens: np.ndarray | slice, top: int) -> Projection:
        graph = session("projection")
        given = {"table": np.require(self.embeddings[tokens], requirements=["C", "A"]), "top": np.array(top, np.int64)}

        def project(states: np.ndarray) -> Projected:
            firsts = range(0, len(states), LOGIT_ROWS)
            parts = [graph.run(None, given | {"states": states[first : first + LOGIT_ROWS]}) for first in firsts]
            return Projected(*map(np.concatenate, zip(*parts, strict=True)))

        return lambda states: list(map(project, states))

    def tagger(self, weights: Arrays) -> Tagger:
        graph, given = self.screen.result(), weights | {"traits": weights["traits"].astype(np.float32)}

        def work(batch: list[np.ndarray]) -> list[np.ndarray]:
            rows = np.stack(batch).astype(np.int64)
            words = self.embeddings[rows[..., :2]]
            (chances,) = graph.run(None, given | {"words": words, "rows": rows[..., 2:].copy()})
            return np.split(chances, len(batch))

        return lambda sentences: of_one_size(work, sentences, len, BATCH_TOKENS)
