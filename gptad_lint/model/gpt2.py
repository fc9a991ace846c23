"""GPT-2 as detectors see it, on top of the few things that a back end computes."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np
from tokenizers import Tokenizer

from gptad_lint.model.protocol import MOST_FAVOURITES, Prediction, Queries, Runner, Scorer, TaggerNetwork, Tree
from gptad_lint.model.weights import TaggerWeights


class Projected(NamedTuple):
    """One row for each state."""

    totals: np.ndarray  # the log-sum-exp of its logits
    favourites: np.ndarray  # the tokens with the highest logits, best first


Projection = Callable[[Sequence[np.ndarray]], list[Projected]]


class Network(Protocol):
    embeddings: np.ndarray
    window: int

    def final_states(self, trees: Sequence[Tree]) -> list[np.ndarray]:
        """What the vocabulary projection reads: for each tree, the start token's state and then each token's."""
        ...

    def projection(self, tokens: np.ndarray | slice, top: int) -> Projection:
        """On a shortlist of tokens, or on `slice(None)` for all."""
        ...

    def tagger(self, weights: TaggerWeights) -> TaggerNetwork: ...


def prediction(tokens: Sequence[int], crossed: np.ndarray, projected: Projected, embeddings: np.ndarray) -> Prediction:
    """`crossed[i, j]` is the logit of token j at position i."""
    own, favourites = embeddings[list(tokens)], embeddings[projected.favourites]
    lengths = np.linalg.norm(own, axis=1)[:, None] * np.linalg.norm(favourites, axis=2)
    crossed, cosines = crossed.astype(np.float64), np.einsum("iw,ikw->ik", own, favourites) / lengths.clip(1e-8)
    totals = projected.totals
    return Prediction(crossed.diagonal() - totals, np.logaddexp.reduce(crossed) - totals, -cosines.astype(np.float64))


class Gpt2Model:
    def __init__(self, network: Network, tokenizer: Tokenizer, run: Runner) -> None:
        self.network, self.tokenizer, self.run = network, tokenizer, run
        self.window, self.vocabulary, self.tagger = network.window, len(network.embeddings), network.tagger

    @cached_property
    def project(self) -> Projection:
        return self.network.projection(slice(None), MOST_FAVOURITES)

    def predict(self, sequences: Sequence[Sequence[int]]) -> list[Prediction]:
        embeddings = self.network.embeddings
        states = [each[:-1] for each in self.network.final_states([Tree(tokens) for tokens in sequences])]
        return [
            prediction(tokens, np.einsum("iw,jw->ij", own, embeddings[list(tokens)]), projected, embeddings)
            for tokens, own, projected in zip(sequences, states, self.project(states), strict=True)
        ]

    def scorer(self, shortlist: np.ndarray) -> Scorer:
        """Probabilities are normalised over the tokens of `shortlist`, at an eighth of the whole vocabulary's cost."""
        network, project = self.network, self.network.projection(shortlist, 1)
        is_listed = np.isin(np.arange(self.vocabulary), shortlist)

        def score(queries: Sequence[Queries]) -> list[np.ndarray]:
            asked = [np.array(each.asked).T for each in queries]
            needed = [np.unique(nodes + 1, return_inverse=True) for nodes, _ in asked]
            finals = network.final_states([each.tree for each in queries])
            states, answers = [final[rows] for final, (rows, _) in zip(finals, needed, strict=True)], []
            for (_, tokens), (_, rows), own, projected in zip(asked, needed, states, project(states), strict=True):
                logits, totals = (own[rows] * network.embeddings[tokens]).sum(1), projected.totals[rows]
                answers.append(logits - np.where(is_listed[tokens], totals, np.logaddexp(totals, logits)))
            return answers

        return score
