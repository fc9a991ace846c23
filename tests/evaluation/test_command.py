from gptad_lint.detectors import DETECTORS
from gptad_lint.evaluation.corpus import SAMPLE
from tests.conftest import FORM, GOOD, TYPO


def test_all_detectors_on_the_shipped_corpus(folder):
    results = folder.json("--eval", "--detector", "all", "--tune-on", "40", "--plot", "curves.png")["results"]
    rows = {(row["detector"], row["level"]): row for row in results}
    assert rows.keys() == {
        (name, level) for name in (*DETECTORS, "flag everything", "sentence length") for level in ("sentence", "token")
    }
    assert rows["repair", "sentence"]["count"] == 2 * len(SAMPLE.read_text().splitlines()) - 40
    assert rows["repair", "token"]["f05"] > rows["baseline", "token"]["f05"] > rows["flag everything", "token"]["f05"]
    assert rows["repair", "sentence"]["recall_by_kind"]["spelling"]["recall"] > 0.7
    assert not any(row["tuned_on_these"] for row in results)
    assert (folder.root / "curves.png").read_bytes().startswith(b"\x89PNG")


def test_a_tuned_profile_lints_and_owns_up_to_its_corpus(folder):
    folder.write("own.csv", f"text,label\n{GOOD},fine\n{TYPO},error\n{FORM},error\n")
    folder.write("a.md", f"{GOOD}\n\n{TYPO}")
    assert "* Tuned on these same sentences" in folder.run("--tune", "own.csv", "--output", "own.toml").stdout
    assert folder.found("--profile", "own.toml") == [("a.md", 3, "recieve")]
    row = folder.json("--eval", "own.csv", "--profile", "own.toml")["results"][0]
    assert (row["tuned_on_these"], row["f1"]) == (True, 1)
    assert "would be overwritten" in folder.error("--tune", "own.csv", "--output", "own.csv")


def test_one_class_says_what_cannot_be_had_and_mistakes_stay_text(folder):
    folder.write("own.csv", "text,label\nThe [bold] tag makes text bold.,error\n")
    output = folder.run("--eval", "own.csv", "--mistakes", "3").stdout
    assert "n/a" in output and "cannot be had" in output
    assert "Worst misses of repair\n- The [bold] tag makes text bold." in output


def test_a_learner_corpus_is_scored_for_commas_too_and_labelled_sentences_for_words_alone(folder):
    edit = "A {} {}|||R|||x|||REQUIRED|||-NONE-|||0"
    folder.write("own.m2", f"S However you will recieve a message .\n{edit.format(1, 1)}\n{edit.format(3, 4)}\n")
    (tokens,) = [row for row in folder.json("--eval", "own.m2")["results"] if row["level"] == "token"][:1]
    assert (tokens["detector"], tokens["errors"], tokens["f1"]) == ("repair", 2, 1)
    folder.write("own.csv", f"text,label\nHowever you will get a message.,fine\n{TYPO},error\n")
    assert folder.json("--eval", "own.csv")["results"][0]["f1"] == 1
