"""What a detector can ask of a model, whichever back end runs it."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

if TYPE_CHECKING:
    import numpy as np
    from tokenizers import Tokenizer

    from gptad_lint.model.weights import TaggerWeights

Item = TypeVar("Item")
Result = TypeVar("Result")
MOST_FAVOURITES = 10  # how many of the most probable tokens a prediction looks at
PRECISIONS = ("auto", "fp32", "bf16", "fp16", "int8")


class Needs(NamedTuple):
    """A detector's."""

    pinned_gpt2: bool  # its own networks were trained on that model


class Request(NamedTuple):
    device: str = "auto"
    precision: str = "auto"
    threads: int | None = None


class Hardware(NamedTuple):
    device: str
    precision: str


class Prediction(NamedTuple):
    """One row for each token of a sequence."""

    log_p: "np.ndarray"
    position: "np.ndarray"  # log(p / P_t), where P_t is a softmax of the token's raw logit over all positions
    losses: "np.ndarray"  # minus the cosine to each of the tokens that were most probable in its place, best first


class Tree(NamedTuple):
    """Tokens, each with the index of the one before it (-1 at the start). No parents means a plain sequence."""

    tokens: Sequence[int]
    parents: Sequence[int] | None = None


class Queries(NamedTuple):
    tree: Tree
    asked: list[tuple[int, int]]  # a node (-1 for the start), and a token that may follow it


class Encoded(NamedTuple):
    """A sentence, as the encoder reads it."""

    tokens: list[int]
    first_tokens: "np.ndarray"  # where each unit starts among them


# The tagger reads a row for each unit: its first and last GPT-2 token, and then its token features.
TOKEN_COLUMNS, FEATURE_COLUMNS = slice(0, 2), slice(2, None)
TAGGER_HEADS = ("synthetic", "real")
TaggerNetwork = Callable[[Sequence["np.ndarray"]], list["np.ndarray"]]  # for each sentence: (units, heads, tags)
EncoderNetwork = Callable[[Sequence[Encoded]], list["np.ndarray"]]  # it gives the same
Scorer = Callable[[Sequence[Queries]], list["np.ndarray"]]  # the log probability of each token asked about


class Runner(Protocol):
    def __call__(
        self, work: Callable[[list[Item]], list[Result]], items: Sequence[Item], size: Callable[[Item], int]
    ) -> list[Result]:
        """`work`'s result for each item, worked out on the model's own threads."""
        ...


class Model(Protocol):
    tokenizer: "Tokenizer"
    window: int  # the most tokens in a sequence
    vocabulary: int

    @property
    def run(self) -> Runner:
        """Only work that is given to this may call the other methods."""
        ...

    def predict(self, sequences: Sequence[Sequence[int]]) -> list[Prediction]: ...


class Gpt2(Model, Protocol):
    """What a detector gets that needs the pinned GPT-2."""

    @property
    def tagger(self) -> Callable[["TaggerWeights"], TaggerNetwork]: ...

    def scorer(self, shortlist: "np.ndarray") -> Scorer: ...


class Encoder(Protocol):
    """The pinned ModernBERT."""

    tokenizer: "Tokenizer"

    def tagger(self, arrays: Mapping[str, "np.ndarray"]) -> EncoderNetwork:
        """With these adapters and this head."""
        ...


class Backend(Protocol):
    """A module in `backends`."""

    def accepts(self, folder: Path, config: dict[str, Any], request: Request) -> bool: ...

    def choose_hardware(self, request: Request) -> Hardware: ...

    def load(self, folder: Path, config: dict[str, Any], hardware: Hardware, threads: int | None) -> Model: ...
