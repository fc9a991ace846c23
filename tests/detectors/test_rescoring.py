import random

from gptad_lint.detectors.repair import rescoring
from gptad_lint.model.tokens import load_tokenizer

WORDS = "the server reads each file when it starts and then waits for a request".split()  # one token each


def read_before(queries, index):
    """The tokens that lead to a query, and the one that it asks about."""
    node, token = queries.asked[index]
    tokens = [token]
    while node != rescoring.ROOT:
        tokens.insert(0, queries.tree.tokens[node])
        node = queries.tree.parents[node]
    return tokens


def test_a_lead_drops_the_start_of_the_sentence_and_asks_about_the_same_tokens(gpt2_folder):
    tokenizer, rng = load_tokenizer(gpt2_folder), random.Random(0)
    for _ in range(100):
        words, lead = ["So", *rng.choices(WORDS, k=rng.randint(2, 25))], rng.randint(1, 10)
        places = rng.sample(range(1, len(words)), 2)
        edited = [" ".join([*words[:at], "no", *words[at + rng.randint(0, 1) :]]) for at in places]
        whole, short = (rescoring.plan(" ".join(words), edited, tokenizer, each) for each in (None, lead))
        dropped = max(0, min(places) - lead)
        for one, other in zip(whole.by_edit, short.by_edit, strict=True):
            expected = [read_before(whole.queries, index)[dropped:] for index in one.old + one.new]
            assert [read_before(short.queries, index) for index in other.old + other.new] == expected
