"""Every stage of training, through its commands, on made-up repositories."""

import json
import re
import shutil
import sys
from pathlib import Path
from random import Random

import pytest

from gptad_lint.core.dictionary import ordinary_words
from gptad_lint.core.files import MODEL_DATA
from gptad_lint.detectors.repair.tagger import TaggerConfig
from gptad_lint.model import weights
from tests.conftest import ROOT, Project
from training import splits
from training.adopt import adopt
from training.data import rows
from training.stages import KEEPABLE, STAGES

TINY = Path(__file__).with_name("tiny.toml")
LINES = (splits.WRITTEN / "everyday.txt").read_text("utf-8").splitlines()
WHOLE = [line for line in LINES if " the " in line and re.fullmatch(r"[A-Z][a-z ,]+\.", line)]
NAMED = ["We keep all the code on GitHub now.", "We keep all the code on github now."]
UNFIXED = "Use `--force` if the the cache is stale."
pytestmark = pytest.mark.skipif(sys.platform == "win32" or not shutil.which("git"), reason="needs fork and git")


def make_repository(project, sentences):
    """Its first commit has errors, and its second mends all of them but one."""

    def save(page, message):
        project.write("docs/guide.md", "\n\n".join([UNFIXED, *NAMED, *page]))
        project.git("add", ".")
        project.git("commit", "--quiet", "--message", message)

    random = Random(0)
    project.write("tool.py", "# Wait for the the lock before you write.\n")
    project.git("init", "--quiet")
    save(
        [each.replace(" the ", random.choice([" teh ", " the the ", " "]), 1) for each in sentences[:20]]
        + sentences[20:],
        "Add",
    )
    save(sentences, "Fix typos")
    return project.git("rev-parse", "HEAD").strip()


def module(project, name, *arguments):
    result = project.call(sys.executable, "-m", name, *map(str, arguments), env={"PYTHONPATH": str(ROOT)})
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def built(tmp_path_factory, environment):
    top = Project(tmp_path_factory.mktemp("training"), environment)
    top.env = environment | {"NLTK_DATA": str(top.root / "nltk")}
    top.write("nltk/corpora/brown/ca01", "The/at cat/nn sat/vbd ./.\n")
    top.write("nltk/corpora/brown/cats.txt", "ca01 news\n")
    used = set(re.findall("[a-z]+", " ".join(LINES).lower()))
    top.write("scowl/english-words.10", "\n".join(sorted(used & ordinary_words())))
    top.write("scowl/american-words.20", "color")
    top.write("scowl/british-words.20", "colour")
    listed, live, mechanics = ["repo\tsplit\tcommit\turl"], [], []
    for number, split in enumerate(("train", "train", "dev")):
        repo, sentences = f"made/up-{number}", WHOLE[60 * number : 60 * number + 60]
        commit = make_repository(Project(top.root / repo, environment), sentences)
        listed.append(f"{repo}\t{split}\t{commit}\t{top.root / repo}")
        live += [{"repo": repo, "text": text, "label": "fine"} for text in sentences[40:]]
        live.append({"repo": repo, "text": UNFIXED, "label": "error", "start": 20, "end": 24, "replacement": ""})
        mechanics += [{"repo": repo, "text": text, "errors": [], "unsure": []} for text in NAMED[:-1]]
        capital = {"start": 24, "end": 30, "replacement": "GitHub", "kind": "capital"}
        mechanics.append({"repo": repo, "text": NAMED[-1], "errors": [capital], "unsure": []})
    top.write("list.tsv", "\n".join(listed))
    comment = {"repo": "made/up-0", "text": "Wait for the the lock before you write.", "label": "unsure"}
    in_dev = comment | {"repo": "made/up-2", "label": "error", "start": 9, "end": 13, "replacement": ""}
    (top.root / "labels").mkdir()
    for name, labelled in (
        ("live", live),
        ("mechanics", mechanics),
        ("comments", [comment, in_dev, comment | {"text": "This is in no file."}]),
    ):
        top.write("new.jsonl", "\n".join(map(json.dumps, labelled)))
        module(top, "training.data.add_labels", name, "new.jsonl", "--labels", "labels")
    top.said = module(top, "training.data", "data", "--repositories", "list.tsv", "--labels", "labels")
    return top


def train(top, *options):
    """The stages that ran, and all that was printed."""
    said = module(top, "training", "data", "work", "--scowl", "scowl", "--config", TINY, "--jobs", 2, *options)
    return re.findall(r"^([\w-]+): took", said, re.MULTILINE), said


def test_the_data_holds_the_sentences_the_fixes_and_the_labels(built):
    data = built.root / "data"
    assert "3 of 3 repositories; 71 of their 72 labels found their sentence" in built.said
    assert "cache" not in built.read("labels/live.txt")
    assert [len(rows.read(data, part)) for part in ("train.clean", "train.pairs", "dev.pairs")] == [126, 40, 20]
    for pair in rows.read(data, "train.pairs"):
        (edit,) = pair["edits"]
        assert pair["bad"][: edit["start"]] + edit["replacement"] + pair["bad"][edit["end"] :] == pair["good"]
    (error,) = [row for row in rows.read(data, "dev.live") if row["label"] == "error"]
    assert error["text"][: error["start"]] + error["text"][error["end"] :] == "Use `--force` if the cache is stale."


def test_the_benchmark_of_accuracy_reads_a_build(built):
    report = module(built, "benchmarks.accuracy", "data")
    assert "20 fixed errors." in report and "| Errors caught | 100.0% | 1 |" in report and "`baseline`" in report


def test_a_build_can_be_made_again_from_itself_or_from_git_to_the_byte(built):
    shutil.rmtree(built.root / "data/mined")
    for name, options in (("again", ["--clones", "data/clones"]), ("relabelled", ["--from-build", "data"])):
        module(built, "training.data", name, "--repositories", "list.tsv", "--labels", "labels", *options)
        for file in (built.root / "data").glob("*.gz"):
            assert (built.root / name / file.name).read_bytes() == file.read_bytes(), file.name


def test_a_repository_that_is_gone_is_named_and_fails_the_build(built):
    built.write("gone.tsv", built.read("list.tsv") + f"\nmade/gone\ttrain\tabc\t{built.root / 'nowhere'}")
    command = (
        sys.executable,
        "-m",
        "training.data",
        "part",
        "--repositories",
        "gone.tsv",
        "--only",
        "made/gone",
        "made/up-0",
    )
    result = built.call(*command, env={"PYTHONPATH": str(ROOT)})
    assert result.returncode == 1 and "made/gone: left out" in result.stderr
    assert len(rows.read(built.root / "part", "train.clean")) == 63


def loss_in(said, after):
    return float(re.search(rf"{after} loss ([\d.]+)", said)[1])


def test_training_without_the_brown_corpus_says_so_at_once(built):
    # NLTK searches the machine's own folders too, whatever its variable says.
    without = "import nltk, runpy; nltk.data.path.clear(); runpy.run_module('training', run_name='__main__')"
    result = built.call(
        sys.executable, "-c", without, "data", "none", "--scowl", "scowl", env={"PYTHONPATH": str(ROOT)}
    )
    assert result.returncode == 2 and result.stderr.startswith("error: NLTK lacks the Brown corpus")
    assert not (built.root / "none").exists()


def test_training_runs_every_stage_once_and_its_model_is_adopted(built):
    assert train(built, "--every", 3, "--until", "tables")[0] == ["tables"]
    ran, said = train(built)
    assert ran == list(STAGES)  # the trial stands in for nothing
    assert re.search(r"pretraining: step 30 of 30.*validation recall", said)
    earlier = shutil.copytree(built.root / "work/model", built.root / "earlier")
    built.write("other.toml", TINY.read_text("utf-8").replace("members = 2", "members = 3"))
    assert train(built, "--config", "other.toml", "--until", "default")[0] == ["words-reranker", "default"]

    _, said_again = train(built, "--start-from", earlier, "--until", "pretraining")
    assert loss_in(said_again, "step 15 of 30.*?tagging") < loss_in(said, "step 15 of 30.*?tagging")

    ran, _ = train(built, "--start-from", earlier, "--keep", "default", "verifier")
    assert ran == list(STAGES)[list(STAGES).index("default") :]
    for name, is_kept in (("verifier", True), ("words-reranker", True), ("tagger", False)):
        before, after = ((each / f"{name}.safetensors").read_bytes() for each in (earlier, built.root / "work/model"))
        assert (before == after) == is_kept, name
    built.write("again.toml", TINY.read_text("utf-8").replace("[verifier]", "[verifier]\nearlier_passes = 1"))
    going_on = ("--start-from", earlier, "--keep", "default", "--until", "verifier")
    _, said_again = train(built, "--config", "again.toml", *going_on)
    assert loss_in(said_again, "verifier: step.*") < loss_in(said, "verifier: step.*")
    assert train(built, "--start-from", earlier, "--keep", *KEEPABLE)[0] == list(KEEPABLE)[2:]

    shipped = shutil.copytree(MODEL_DATA, built.root / "shipped")
    adopt(built.root / "work/model", shipped)
    described = weights.describe(shipped / "tagger.safetensors", TaggerConfig)
    assert (described.config.shape.depth, described.config.token_features.last_three_buckets) == (1, 64)
    assert described.training["pretraining"]["schedule"]["steps"] == 30
    traced = module(built, "training.trace", "--model", shipped, "Copy the file to the the server.")
    assert re.search(r'After later passes\n.* repeated-word: " the" to ""', traced), traced
