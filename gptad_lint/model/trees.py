"""What attention needs to know of a prefix tree."""

from collections.abc import Sequence

import numpy as np

from gptad_lint.model.protocol import Tree


def visibility(tree: Tree) -> np.ndarray:
    """For each token, whether it sees the start token and each token of the tree."""
    size = len(tree.tokens)
    if tree.parents is None:
        return np.tri(size, size + 1, 1, dtype=bool)
    seen = np.eye(size + 1, dtype=bool)
    for index, parent in enumerate(tree.parents):
        seen[index + 1] |= seen[parent + 1]
    return seen[1:]


def positions_and_mask(trees: Sequence[Tree]) -> tuple[np.ndarray, np.ndarray]:
    """For trees of one size: each token's position, and what to add to its scores: (trees, 1, size, 1 + size)."""
    seen = np.stack([visibility(tree) for tree in trees])
    return seen.sum(2).ravel() - 1, np.where(seen, np.float32(0), np.float32("-inf"))[:, None]
