"""Any other causal language model, through transformers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers
from torch.nn.utils.rnn import pad_sequence

from gptad_lint.core.errors import LintError
from gptad_lint.model.backends.pytorch.devices import choose_hardware
from gptad_lint.model.backends.pytorch.threads import Threads
from gptad_lint.model.batching import Batcher
from gptad_lint.model.gpt2 import Projected, prediction
from gptad_lint.model.networks.gpt2 import Summary
from gptad_lint.model.networks.pretrained import hushed
from gptad_lint.model.protocol import MOST_FAVOURITES, Hardware, Model, Prediction, Request
from gptad_lint.model.tokens import as_plain_text

__all__ = ["accepts", "choose_hardware", "load"]
# Each of these can send transformers to other weights, or to code that it fetches.
UNSAFE_KEYS = ("quantization_config", "transformers_weights", "configuration_files")
LOGITS_AT_ONCE = 1024  # rows


class Causal:
    """Runs in fp32: whether a model survives half precision is not known in advance."""

    def __init__(self, folder: Path, config: dict[str, Any], hardware: Hardware, threads: Threads) -> None:
        if any(key in config for key in UNSAFE_KEYS) or (folder / "adapter_config.json").exists():
            raise LintError(
                f"the model in {folder} is quantised or points to other weights; give a plain safetensors model"
            )
        safely: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
        self.model, report = transformers.AutoModelForCausalLM.from_pretrained(
            folder,
            use_safetensors=True,
            dtype=torch.float32,
            attn_implementation="eager",
            output_loading_info=True,
            **safely,
        )
        tokenizer: Any = transformers.AutoTokenizer.from_pretrained(folder, **safely)
        self.start = tokenizer.eos_token_id if tokenizer.bos_token_id is None else tokenizer.bos_token_id
        self.model.to(hardware.device).eval()
        self.window = getattr(self.model.config, "max_position_embeddings", 1024) - 1
        self.embeddings = self.model.get_input_embeddings().weight.detach().cpu().numpy()
        self.tokenizer, self.vocabulary = as_plain_text(tokenizer.backend_tokenizer), len(self.embeddings)
        self.run, self.batcher = threads.map, Batcher(hardware.device)
        if report["missing_keys"] or self.start is None or not self.is_causal():
            raise LintError(f"the model in {folder} is not a complete causal language model")

    def is_causal(self) -> bool:
        """transformers also loads masked models such as BERT here, and they see the token that they predict."""
        one, other = self.model(torch.tensor([[self.start, 1], [self.start, 2]], device=self.model.device)).logits[:, 0]
        return torch.allclose(one, other, atol=1e-3)

    def predict(self, sequences: Sequence[Sequence[int]]) -> list[Prediction]:
        return self.batcher.map(self.predict_batch, sequences, len)

    def predict_batch(self, sequences: Sequence[Sequence[int]]) -> list[Prediction]:
        found = []
        step = max(1, LOGITS_AT_ONCE // max(map(len, sequences)))
        for first in range(0, len(sequences), step):
            batch = sequences[first : first + step]
            # Padding follows the tokens, so a causal model needs no mask.
            inputs = pad_sequence([torch.tensor([self.start, *tokens[:-1]]) for tokens in batch], batch_first=True)
            for tokens, padded in zip(batch, self.model(inputs.to(self.model.device)).logits, strict=True):
                logits = padded[: len(tokens)]
                projected = Projected(*(each.cpu().numpy() for each in Summary()(logits, MOST_FAVOURITES)))
                found.append(prediction(tokens, logits[:, list(tokens)].cpu().numpy(), projected, self.embeddings))
        return found


def accepts(folder: Path, config: dict[str, Any], request: Request) -> bool:
    return True


def load(folder: Path, config: dict[str, Any], hardware: Hardware, threads: int | None) -> Model:
    own = Threads(hardware.device, threads)
    with hushed():
        return own.alone(lambda: Causal(folder, config, hardware, own))
