"""How well the tagger finds real errors in projects that it is never trained on."""

import torch

from gptad_lint.detectors.repair.sentence import WINDOW_UNITS
from gptad_lint.detectors.repair.tagger import REAL
from training import examples
from training.run import Run
from training.tagger import loader
from training.tagger.learner import IGNORED, Learner, partial_losses, tags_of

ROWS = 16  # in a batch


class Validation:
    """On fixes from the dev projects, each with its sentence before and after."""

    def __init__(self, run: Run) -> None:
        found, wanted = examples.pairs(run.data, "dev"), run.config.validation.sentences
        self.word_tags = run.tags.of_family("words")
        step = len(found) // wanted | 1  # odd, so that it takes both sides of the pairs
        rows = map(loader.Loader(run, None).as_labelled, found[::step][:wanted])
        self.batches = [loader.as_tensor(batch) for batch in loader.batches(rows, ROWS, WINDOW_UNITS)]

    def figures(self, learner: Learner) -> dict[str, float]:
        """Precision and recall are of the units that are likelier wrong than right, whatever their tag."""
        if not self.batches:
            return {}
        batches = [batch.to(learner.embeddings.device) for batch in self.batches]
        logits = torch.cat([learner.logits(batch)[:, REAL] for batch in batches]).float()
        tags = torch.cat([tags_of(batch) for batch in batches])
        logits, tags = logits[tags != IGNORED], tags[tags != IGNORED]
        is_flagged, is_wrong = logits.softmax(1)[:, self.word_tags].sum(1) > 0.5, tags < logits.shape[1]
        hits = int((is_flagged & is_wrong).sum())
        return {
            "loss": partial_losses(logits, tags, learner.in_families).mean().item(),
            "precision": hits / max(1, int(is_flagged.sum())),
            "recall": hits / max(1, int(is_wrong.sum())),
        }
