"""The stage that reads the sentences, and counts the tables."""

from collections.abc import Callable

from gptad_lint.model.tokens import load_tokenizer
from training import examples
from training.examples import Example
from training.run import Run
from training.store import Artifacts
from training.tables import brown, dialects, gpt2, lexicon, misspellings

SHORTLIST_STEP = 11  # one sentence in so many is enough to rank the common tokens
CALIBRATION_SENTENCES = 100  # about 2,000 tokens, which settle each channel's range


def lexicons(run: Run) -> lexicon.Lexicons:
    return lexicon.Lexicons(run["tables"].parts("counts", run.groups), run.scowl, run.config.data.fewest_projects)


def run(run: Run, own: Artifacts) -> None:
    readers = {"clean": examples.clean, "labelled": examples.labelled}
    run.map(lambda name: own.save(name, readers[name](run.data)[:: run.config.data.every]), readers)
    clean, labelled = own.load("clean"), own.load("labelled")
    groups = examples.groups_of([*clean, *labelled], run.config.data.groups)
    own.save("groups", groups)

    def of_group(sentences: list[Example], group: int) -> list[Example]:
        return [each for each in sentences if groups[each.repo] == group]

    def count(group: int) -> lexicon.GroupCounts:
        return lexicon.count(of_group(clean, group), of_group(labelled, group))

    own.make_parts("counts", run.groups, count, run.processes)
    lexicons(run).without(None).save(own.model)
    tokenizer, common_tokens = load_tokenizer(run.gpt2_folder), run.config.token_features.common_tokens
    sample = clean[:: max(1, len(clean) // CALIBRATION_SENTENCES)]
    jobs: list[Callable[[], None]] = [
        lambda: misspellings.gather(clean, labelled, run.scowl).save(own.model),
        lambda: gpt2.write_shortlist(
            tokenizer, clean[::SHORTLIST_STEP], common_tokens, own.model / "shortlist.safetensors"
        ),
        lambda: dialects.build(run.scowl, own.model / "dialects.txt"),
        lambda: brown.build(own.model / "brown.txt"),
        lambda: gpt2.write_calibration(run.gpt2_folder, tokenizer, sample, own.model / "calibration.safetensors"),
    ]
    run.map(lambda index: jobs[index](), range(len(jobs)))
