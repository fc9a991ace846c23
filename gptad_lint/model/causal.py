"""Any other causal language model, through transformers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers
from torch.nn.utils.rnn import pad_sequence

from gptad_lint.errors import LintError
from gptad_lint.model.machine import Hardware
from gptad_lint.model.predictions import Prediction, as_plain_text, prediction

# Each of these can send transformers to other weights, or to code that it fetches.
UNSAFE_KEYS = ("quantization_config", "transformers_weights", "configuration_files")
LOGITS_AT_ONCE = 1024  # rows


class Causal:
    """Runs in fp32: whether a model survives half precision is not known in advance."""

    def __init__(self, folder: Path, config: dict[str, Any], hardware: Hardware) -> None:
        if any(key in config for key in UNSAFE_KEYS) or (folder / "adapter_config.json").exists():
            raise LintError(
                f"the model in {folder} is quantised or points to other weights; give a plain safetensors model"
            )
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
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
        self.tokenizer = as_plain_text(tokenizer.backend_tokenizer)
        self.embeddings = self.model.get_input_embeddings().weight
        self.window = getattr(self.model.config, "max_position_embeddings", 1024) - 1
        if report["missing_keys"] or self.start is None or not self.is_causal():
            raise LintError(f"the model in {folder} is not a complete causal language model")

    def is_causal(self) -> bool:
        """transformers also loads masked models such as BERT here, and they see the token that they predict."""
        one, other = self.model(torch.tensor([[self.start, 1], [self.start, 2]], device=self.model.device)).logits[:, 0]
        return torch.allclose(one, other, atol=1e-3)

    def predict(self, sequences: Sequence[Sequence[int]], top: int) -> list[Prediction]:
        found = []
        step = max(1, LOGITS_AT_ONCE // max(map(len, sequences)))
        for first in range(0, len(sequences), step):
            batch = sequences[first : first + step]
            # Padding follows the tokens, so a causal model needs no mask.
            inputs = pad_sequence([torch.tensor([self.start, *tokens[:-1]]) for tokens in batch], batch_first=True)
            for tokens, padded in zip(batch, self.model(inputs.to(self.model.device)).logits, strict=True):
                logits = padded[: len(tokens)]
                found.append(prediction(logits[:, list(tokens)], logits.logsumexp(1), logits.topk(top).indices))
        return found
