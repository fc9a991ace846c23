"""Give the exported graphs their weights, and run them.

Only trees of one size share a batch, and nothing is padded. So each sum is made in one order, whatever the batch.
"""

import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from gptad_lint.core.files import DATA
from gptad_lint.model import integrity
from gptad_lint.model.backends.onnx.convert import Arrays, Checkpoint, Converted
from gptad_lint.model.backends.onnx.runtime import onnxruntime
from gptad_lint.model.gpt2 import Projected, Projection
from gptad_lint.model.protocol import SCREEN_DEPTHS, ScreenInput, Tagger, Tree
from gptad_lint.model.trees import positions_and_mask

GRAPHS = Path(__file__).parent
DEPTH = 12
BATCH_TOKENS = 256  # larger batches fall out of the processor's cache
LOGIT_ROWS = 128


def session(graph: str, arrays: Arrays) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    # With these, each of the twelve blocks would keep the most memory that it ever needed.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    if graph == "block":  # it runs no faster for that, and would take half as long again to open
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in arrays.values()]
    options.add_external_initializers(list(arrays), values)
    return onnxruntime.InferenceSession((GRAPHS / f"{graph}.onnx").read_bytes(), options, ["CPUExecutionProvider"])


def batches(trees: Sequence[Tree]) -> Iterator[list[int]]:
    by_size = defaultdict(list)
    for index, tree in enumerate(trees):
        by_size[len(tree.tokens)].append(index)
    for size, same in by_size.items():
        step = max(1, BATCH_TOKENS // size)
        yield from (same[first : first + step] for first in range(0, len(same), step))


class OnnxNetwork:
    """Blocks load when first used: most commits need only those under the screen."""

    def __init__(self, folder: Path, data: Path = DATA) -> None:
        checkpoint = Checkpoint(folder / integrity.WEIGHTS)
        self.embeddings, self.positions = checkpoint["wte.weight"], checkpoint["wpe.weight"]
        self.window, self.converted = len(self.positions) - 1, Converted(checkpoint, data / "calibration.safetensors")
        self.norm = session("norm", {name: checkpoint[f"ln_f.{name}"].copy() for name in ("weight", "bias")})
        self.blocks: dict[int, onnxruntime.InferenceSession] = {}
        self.loading = threading.Lock()

    def block(self, index: int) -> onnxruntime.InferenceSession:
        if index not in self.blocks:
            with self.loading:
                if index not in self.blocks:
                    self.blocks[index] = session("block", self.converted.block(index))
        return self.blocks[index]

    def states(self, trees: Sequence[Tree], depths: Sequence[int]) -> list[np.ndarray]:
        """For each tree, the residual streams after each of `depths` blocks, side by side."""
        found: dict[int, np.ndarray] = {}
        for batch in batches(trees):
            positions, mask = positions_and_mask([trees[index] for index in batch])
            x = self.embeddings[np.concatenate([trees[index].tokens for index in batch])] + self.positions[positions]
            kept = []
            for depth in range(1, max(depths) + 1):
                (x,) = self.block(depth - 1).run(None, {"x": x, "mask": mask})
                kept += [x] * (depth in depths)
            found.update(zip(batch, np.split(np.concatenate(kept, 1), len(batch)), strict=True))
        return [found[index] for index in range(len(trees))]

    def final_states(self, trees: Sequence[Tree]) -> list[np.ndarray]:
        start = self.converted.calibration["start"]
        return [self.norm.run(None, {"x": np.concatenate([start, own])})[0] for own in self.states(trees, [DEPTH])]

    def unit_states(self, sentences: Sequence[ScreenInput]) -> list[np.ndarray]:
        """What the screen reads: the states at the last token of each unit."""
        states = self.states([Tree(each.tokens) for each in sentences], SCREEN_DEPTHS)
        return [own[each.last_tokens] for own, each in zip(states, sentences, strict=True)]

    def projection(self, tokens: np.ndarray | slice, top: int) -> Projection:
        graph = session("projection", {})
        given = {"table": np.require(self.embeddings[tokens], requirements=["C", "A"]), "top": np.array(top, np.int64)}

        def project(states: np.ndarray) -> Projected:
            firsts = range(0, len(states), LOGIT_ROWS)
            parts = [graph.run(None, given | {"states": states[first : first + LOGIT_ROWS]}) for first in firsts]
            return Projected(*map(np.concatenate, zip(*parts, strict=True)))

        return lambda states: list(map(project, states))

    def tagger(self, weights: Arrays) -> Tagger:
        graph = session("screen", {f"screen.{name}": array.astype(np.float32) for name, array in weights.items()})

        def tag(states: np.ndarray, sentence: ScreenInput) -> np.ndarray:
            given = {"states": states, "buckets": sentence.buckets, "features": sentence.features}
            return graph.run(None, {name: array[None] for name, array in given.items()})[0][0]

        return lambda sentences: list(map(tag, self.unit_states(sentences), sentences))
