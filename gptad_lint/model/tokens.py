"""Tokenizers."""

from pathlib import Path

from tokenizers import Tokenizer


def load_tokenizer(folder: Path) -> Tokenizer:
    return as_plain_text(Tokenizer.from_file(str(folder / "tokenizer.json")))


def as_plain_text(tokenizer: Tokenizer) -> Tokenizer:
    """A document that spells out `<|endoftext|>` means those characters, and no text is cut off."""
    tokenizer.encode_special_tokens = True
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer
