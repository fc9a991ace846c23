"""ModernBERT, as transformers has it, with a head that tags each token."""

from pathlib import Path

import torch
import transformers
from torch import Tensor, nn

from gptad_lint.model.networks.pretrained import hushed
from gptad_lint.model.protocol import TAGGER_HEADS


class Encoder(nn.Module):
    def __init__(self, folder: Path, tags: int) -> None:
        super().__init__()
        with hushed():  # sentences are so short that plain attention is the quickest
            self.body = transformers.ModernBertModel.from_pretrained(
                folder, local_files_only=True, use_safetensors=True, dtype=torch.float32, attn_implementation="eager"
            ).requires_grad_(False)
        self.head = nn.Linear(self.body.config.hidden_size, len(TAGGER_HEADS) * tags)

    def products(self) -> dict[str, nn.Linear]:
        """Those that an adapter may change, by their names in `body`."""
        return {name: each for name, each in self.body.named_modules() if isinstance(each, nn.Linear)}

    def logits(self, states: Tensor) -> Tensor:
        """(tokens, heads, tags). Real errors are few, so their head learns only how they differ from synthetic ones."""
        return self.head(states).unflatten(-1, (len(TAGGER_HEADS), -1)).cumsum(-2)
