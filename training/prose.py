"""Everyday English, which documentation has little of: GPT-2 writes it, and the screen learns from it."""

import re
from pathlib import Path

import torch
from transformers import AutoTokenizer, DynamicCache, GPT2LMHeadModel

from gptad_lint.core.profile import DEFAULT_MODEL
from gptad_lint.model import files
from training.team import keep_freed_memory
from training.work import Work

SHARDS, BATCHES = 8, 4
BATCH, LENGTH, CHOICES, TEMPERATURE = 256, 56, 40, 0.85
OPENINGS = """I We You He She They It My Our Your The This There When If After Last One Many People Some Although In For
Yesterday Today Here Once Thank How Why As Most First Every Before Since""".split()
WHOLE = re.compile(r"(?:(?<=[a-z][.?!] )|^)[A-Z][^.?!\n\"()\[\]]{25,250}[a-z][.?!](?= [A-Z]|\n)", re.MULTILINE)


def is_varied(sentence: str) -> bool:
    """GPT-2 can fall into a loop."""
    words = sentence.lower().split()
    return len(set(words)) >= 0.75 * len(words) and sentence.isascii()


def write(model_folder: Path, seed: int) -> list[str]:
    tokenizer = AutoTokenizer.from_pretrained(model_folder)
    model = GPT2LMHeadModel.from_pretrained(model_folder).eval()
    head = (model.lm_head.weight - model.lm_head.weight.mean(0)).bfloat16()  # centred, or bf16 would be too coarse
    body, random = model.transformer.bfloat16(), torch.Generator().manual_seed(seed)
    found: list[str] = []
    openings = torch.tensor([tokenizer.encode(f"{tokenizer.eos_token}{word}")[:2] for word in OPENINGS])
    for _ in range(BATCHES):
        tokens, past = [openings[torch.randint(len(openings), (BATCH,), generator=random)]], DynamicCache()
        for _ in range(LENGTH):
            states = body(tokens[-1], past, use_cache=True).last_hidden_state  # transformers has two names for `past`
            best = (head @ states[:, -1].t()).t().float().topk(CHOICES)
            drawn = (best.values / TEMPERATURE).softmax(1).multinomial(1, generator=random)
            tokens.append(best.indices.gather(1, drawn))
        for text in tokenizer.batch_decode(torch.cat(tokens, 1)):
            found += filter(is_varied, WHOLE.findall(text.replace(tokenizer.eos_token, "\n")))
    return list(dict.fromkeys(found))


def run(work: Work) -> None:
    keep_freed_memory()
    folder = files.locate(DEFAULT_MODEL)
    shards = work.make("prose", max(1, SHARDS // work.every), lambda seed: write(folder, seed))
    work.keep("prose", list(dict.fromkeys(sentence for shard in shards for sentence in shard)))
