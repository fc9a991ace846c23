"""The stage in which GPT-2 writes everyday English, which documentation has little of."""

import re

import torch
from transformers import AutoTokenizer, DynamicCache, GPT2LMHeadModel

from training import precision
from training.processes import keep_freed_memory
from training.run import Run
from training.store import Artifacts

OPENINGS = """I We You He She They It My Our Your The This There When If After Last One Many People Some Although In For
Yesterday Today Here Once Thank How Why As Most First Every Before Since""".split()
WHOLE_SENTENCE = re.compile(r"(?:(?<=[a-z][.?!] )|^)[A-Z][^.?!\n\"()\[\]]{25,250}[a-z][.?!](?= [A-Z]|\n)", re.MULTILINE)
LEAST_VARIETY = 0.75  # the share of a sentence's words that must differ, since GPT-2 can fall into a loop


def is_usable(sentence: str) -> bool:
    words = sentence.lower().split()
    return len(set(words)) >= LEAST_VARIETY * len(words) and sentence.isascii()


def write_shard(run: Run, seed: int) -> list[str]:
    config, device = run.config.generation, run.device
    tokenizer = AutoTokenizer.from_pretrained(run.gpt2_folder)
    model = GPT2LMHeadModel.from_pretrained(run.gpt2_folder).eval().to(device)
    dtype = precision.fastest_on(device)
    head = (model.lm_head.weight - model.lm_head.weight.mean(0)).to(dtype)  # centred, or bf16 would be too coarse
    body, random = model.transformer.to(dtype), torch.Generator(device).manual_seed(seed)
    openings = torch.tensor([tokenizer.encode(f"{tokenizer.eos_token}{word}")[:2] for word in OPENINGS], device=device)
    found: list[str] = []
    for _ in range(config.batches):
        tokens = [openings[torch.randint(len(openings), (config.batch_size,), generator=random, device=device)]]
        past = DynamicCache()
        for _ in range(config.tokens):
            states = body(tokens[-1], past, use_cache=True).last_hidden_state  # transformers has two names for `past`
            best = (head @ states[:, -1].t()).t().float().topk(config.top_k)
            drawn = (best.values / config.temperature).softmax(1).multinomial(1, generator=random)
            tokens.append(best.indices.gather(1, drawn))
        for text in tokenizer.batch_decode(torch.cat(tokens, 1).tolist()):
            found += filter(is_usable, WHOLE_SENTENCE.findall(text.replace(tokenizer.eos_token, "\n")))
    return found


def run(run: Run, own: Artifacts) -> None:
    keep_freed_memory()
    shards = range(run.scaled(run.config.generation.shards))
    own.make_parts("shard", shards, lambda seed: write_shard(run, seed), run.device_processes)
    own.save("sentences", list(dict.fromkeys(sentence for shard in own.parts("shard", shards) for sentence in shard)))
