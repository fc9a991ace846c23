"""Start from a finished model's tagger, so that it goes on learning where that one stopped."""

from pathlib import Path

import numpy as np
import torch

from gptad_lint.core.errors import LintError
from gptad_lint.detectors.repair.tagger import TaggerConfig
from gptad_lint.model import weights
from gptad_lint.model.networks.linear import Quantised
from gptad_lint.model.networks.tagger import Tagger
from gptad_lint.model.protocol import TAGGER_HEADS
from training.tagger.embeddings import Embeddings


def in_floating_point(arrays: dict[str, np.ndarray], config: TaggerConfig) -> dict[str, torch.Tensor]:
    stored = Tagger.quantised(config.shape, config.token_features.table_rows, len(config.tags))
    stored.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})
    found = {name: each.detach() for name, each in stored.named_parameters()}
    for name, module in stored.named_modules():
        if isinstance(module, Quantised):
            weight, found[f"{name}.bias"] = module.weight_and_bias()
            found[f"{name}.weight"] = weight.T
    return found


def reranked(token_features: torch.Tensor, earlier: Path, tables: Path) -> torch.Tensor:
    """The first rows are those of the common tokens, by their ranks, which other data changes. Row 0 is the rest."""
    old, new = (weights.read_arrays(each / "shortlist.safetensors")["tokens"].tolist() for each in (earlier, tables))
    ranks = {token: rank for rank, token in enumerate(old, 1)}
    rows = [0, *(ranks.get(token, 0) for token in new)]
    return torch.cat([token_features[rows], token_features[len(rows) :]])


def take_over(tagger: Tagger, config: TaggerConfig, model: Path, tables: Path, narrow: Embeddings) -> None:
    """The heads start afresh for a new tag."""
    arrays, earlier = weights.read(model / "tagger.safetensors", TaggerConfig)
    if (earlier.shape, earlier.token_features) != (config.shape, config.token_features):
        raise LintError(f"the tagger in {model} has another shape or other token features than the config asks for")
    found, fresh = in_floating_point(arrays, earlier), tagger.state_dict()
    found["token_features"] = reranked(found["token_features"], model, tables)
    by_token = found["from_words.weight"].reshape(config.shape.width, 2, -1).double()
    found["from_words.weight"] = (by_token @ torch.from_numpy(narrow.directions).double().T.pinverse()).flatten(1)
    found["from_words.bias"] += (by_token @ torch.from_numpy(narrow.centre).double()).sum(1)
    for name in (f"{head}.{part}" for head in TAGGER_HEADS for part in ("weight", "bias")):
        earlier_rows = dict(zip(earlier.tags, found[name], strict=True))
        found[name] = torch.stack([earlier_rows.get(*each) for each in zip(config.tags, fresh[name], strict=True)])
    tagger.load_state_dict(found)
