"""Export the networks to the graphs that ONNX Runtime runs, without their weights: python -m training.export"""

import io
import warnings
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from gptad_lint.core.files import MODEL_DATA
from gptad_lint.detectors.repair.tagger import TaggerConfig
from gptad_lint.model import weights
from gptad_lint.model.backends.onnx.network import GRAPHS
from gptad_lint.model.networks.gpt2 import PRODUCTS, Block, Summary
from gptad_lint.model.networks.linear import RangeByRow
from gptad_lint.model.networks.tagger import Tagger

WIDTH, HEADS, EPSILON, TOKENS = 768, 12, 1e-5, 50257  # those of the pinned GPT-2
Inputs = dict[str, tuple[Tensor, dict[int, str]]]  # an example of each, and the names of its axes that vary


class Projection(Summary):
    def forward(self, states: Tensor, table: Tensor, top: Tensor) -> tuple[Tensor, Tensor]:  # type: ignore[override]
        return super().forward((table @ states.t()).t(), top)  # this way round, the large matrix is not packed first


class Vocabulary(RangeByRow):
    """The product with all the embeddings. It also gives the rounded logits of the best tokens."""

    def forward(self, x: Tensor, top: Tensor) -> tuple[Tensor, Tensor, Tensor]:  # type: ignore[override]
        totals, best = Summary()(logits := super().forward(x), top)
        return totals, best, logits.gather(1, best)


def integer_block() -> Block:
    return Block(WIDTH, HEADS, EPSILON, lambda name: RangeByRow(WIDTH * PRODUCTS[name][0], WIDTH * PRODUCTS[name][1]))


def step(name: str) -> Block:
    """A block that does only one of its steps. A graph takes only the weights that it uses."""
    block = integer_block()
    block.forward = getattr(block, name)  # type: ignore[method-assign]
    return block


def gpt2_networks() -> dict[str, tuple[nn.Module, Inputs]]:
    rows = torch.rand(6, WIDTH), {0: "rows"}
    mask = torch.zeros(2, 1, 3, 4), {0: "trees", 2: "size", 3: "seen"}
    table = torch.rand(20, WIDTH), {0: "tokens"}
    return {
        "before_attention": (step("before_attention"), {"x": rows}),
        "attend": (step("attend"), {"qkv": (torch.rand(6, 3 * WIDTH), {0: "rows"}), "mask": mask}),
        "after_attention": (step("after_attention"), {"x": rows, "mixed": (torch.rand(6, WIDTH), {0: "rows"})}),
        "norm": (nn.LayerNorm(WIDTH, EPSILON), {"x": rows}),
        "projection": (Projection(), {"states": rows, "table": table, "top": (torch.tensor(2), {})}),
        "vocabulary": (Vocabulary(WIDTH, TOKENS), {"x": rows, "top": (torch.tensor(2), {})}),
    }


def graph_of(network: nn.Module, inputs: Inputs) -> bytes:
    with warnings.catch_warnings(action="ignore"):  # the newer exporter takes minutes, and more packages
        torch.onnx.export(
            network.eval(),
            tuple(example for example, _ in inputs.values()),
            buffer := io.BytesIO(),  # type: ignore[arg-type]
            input_names=list(inputs),
            dynamic_axes={name: axes for name, (_, axes) in inputs.items()},
            opset_version=20,
            dynamo=False,
            do_constant_folding=False,
            keep_initializers_as_inputs=True,  # the weights are given with each run
        )
    model = onnx.load_from_string(buffer.getvalue())
    model.graph.ClearField("initializer")
    model.ClearField("producer_version")
    return model.SerializeToString()


def with_constant_weights(graph: bytes, inputs: Inputs) -> bytes:
    """They are given once, as it is opened, so ONNX Runtime need not lay them out again for each run."""
    model = onnx.load_from_string(graph)
    for each in [each for each in model.graph.input if each.name not in inputs]:
        model.graph.input.remove(each)
        tensor = each.type.tensor_type
        constant = model.graph.initializer.add(name=each.name, data_type=tensor.elem_type)
        constant.dims.extend(axis.dim_value for axis in tensor.shape.dim)
        constant.data_location = onnx.TensorProto.EXTERNAL
        constant.external_data.add(key="location", value="given")
    return model.SerializeToString()


def export_gpt2(folder: Path) -> None:
    for name, (network, inputs) in gpt2_networks().items():
        graph = graph_of(network, inputs)
        (folder / f"{name}.onnx").write_bytes(with_constant_weights(graph, inputs) if name == "vocabulary" else graph)


def tagger_graph(config: TaggerConfig) -> bytes:
    axes = {0: "sentences", 1: "units"}
    inputs: Inputs = {
        "words": (torch.rand(3, 5, 2, WIDTH), axes),
        "features": (torch.zeros(3, 5, len(config.token_features.sizes()), dtype=torch.long), axes),
    }
    tagger = Tagger.quantised(config.shape, config.token_features.table_rows, len(config.tags))
    return with_constant_weights(graph_of(tagger, inputs), inputs)


def export_tagger(folder: Path) -> None:
    """The graph for the weights in this folder, from the config that is stored with them."""
    config = weights.describe(folder / "tagger.safetensors", TaggerConfig).config
    (folder / weights.TAGGER_GRAPH).write_bytes(tagger_graph(config))


if __name__ == "__main__":
    export_gpt2(GRAPHS)
    export_tagger(MODEL_DATA)
