import tomllib

import pytest

from gptad_lint.evaluation.history.word_fixes import word_fixes
from tests.conftest import DOUBLED, FORM, GOOD, TYPO, TYPO_FIXED, Project

MISSED = "Use a cache that the server created."  # no reader of this sentence alone could tell
JARGON = "Start the schedulr before you add any job.", "Start the schedulr before you add any jobs."
FIXES = [
    (TYPO, TYPO_FIXED),
    (DOUBLED, DOUBLED.replace("the the", "the")),
    (FORM, FORM.replace("return", "returns")),
    (MISSED, MISSED.replace("created", "creates")),
]


def save(repo, message, pages):
    for name, sentences in pages.items():
        repo.write(name, "\n\n".join([GOOD, *sentences]) + "\n")
    repo.git("add", "--all")
    repo.git("commit", "--quiet", "--message", message)


def fix_one_by_one(repo, fixes, name="docs/a.md", message="Update the docs"):
    for done in range(len(fixes) + 1):
        save(repo, message, {name: [pair[index < done] for index, pair in enumerate(fixes)]})


def figures(repo, *options, **more):
    return repo.json("--eval", "--history", *options, **more)["results"][0]


@pytest.mark.parametrize(
    ("bad", "good", "kind"),
    [
        ("You will recieve it.", "You will receive it.", "spelling"),
        ("Run it on Kuberentes now.", "Run it on Kubernetes now.", "spelling"),
        ("You must login first.", "You must log in first.", "spelling"),
        ("It is in the in the box.", "It is in the box.", "repeated-word"),
        ("The files is gone.", "The files are gone.", "word-form"),
        ("It is faster then that.", "It is faster than that.", "wrong-word"),
        ("Use a editor.", "Use an editor.", "article"),
        ("You need restart it.", "You need to restart it.", "missing-word"),
        ("You should to run it.", "You should run it.", "extra-word"),
        ("The step to is run it.", "The step is to run it.", "word-order"),
        ("It is safe.", "It is not safe.", None),
        ("Then install it.", "Then uninstall it.", None),
        ("Pick a colour here.", "Pick a color here.", None),
        ("Run it in the host.", "Run it on the host.", None),
        ("Use version 1.2 here.", "Use version 1.3 here.", None),
        ("Use a quick disk.", "Use a large disk.", None),
        ("Use github here.", "Use GitHub here.", None),
        ("You will recieve it today.", "You will receive it tomorrow.", None),
    ],
)
def test_a_fix_is_told_from_a_change_of_meaning(bad, good, kind):
    fixes = word_fixes(bad, good)
    assert [fix.kind for fix in fixes] == ([kind] if kind else [])
    assert all(bad[: fix.start] + fix.replacement + bad[fix.end :] == good for fix in fixes)


def test_it_says_what_would_have_been_caught_by_kind_and_changes_nothing(repo):
    fix_one_by_one(repo, FIXES)
    repo.write("docs/a.md", "Not committed yet.")

    def on_disk():
        return {path: path.read_bytes() for path in repo.root.rglob("*") if path.is_file()}

    before, found = on_disk(), figures(repo, "--mistakes", cwd="docs")
    assert on_disk() == before
    assert (found["errors"], found["count"], found["recall"], found["false_alarm_rate"]) == (4, 8, 0.75, 0)
    recalls = {kind: each["recall"] for kind, each in found["recall_by_kind"].items()}
    assert recalls == {"spelling": 1, "repeated-word": 1, "word-form": 0.5}
    (miss,) = found["mistakes"]["misses"]
    assert (miss["sentence"], miss["mended"], miss["path"]) == (*FIXES[3], "docs/a.md")
    assert miss["commit"] == repo.git("rev-parse", "HEAD").strip()
    result = repo.run("--eval", "--history", "--mistakes", "3")
    assert result.returncode == 0 and "would have caught 3 of 4" in result.stdout and MISSED in result.stdout


def test_it_uses_the_projects_settings(repo):
    fix_one_by_one(repo, FIXES[:2])
    fix_one_by_one(repo, FIXES[2:3], "old/b c.rst")
    for settings, options, expected in [
        ('words = ["recieve"]', [], (3, 2)),
        ('disable = ["spelling", "word-form"]', [], (3, 1)),
        ('exclude = ["old/"]', [], (2, 2)),
        ('[[overrides]]\npaths = ["docs/"]\nthreshold = 1.0', [], (3, 1)),
        ("", ["old"], (1, 1)),
        ("", ["--exclude", "old/", "--disable", "spelling"], (2, 1)),
    ]:
        repo.write(".gptad-lint.toml", settings)
        found = figures(repo, *options)
        assert (found["errors"], round(found["recall"] * found["errors"])) == expected, (settings, options)


def test_it_uses_the_projects_vocabulary_and_gives_no_credit_for_a_finding_elsewhere(repo):
    fix_one_by_one(repo, [JARGON])
    assert (figures(repo)["recall"], figures(repo)["false_alarm_rate"]) == (0, 1)
    save(repo, "Add the code", {"code.py": ["stop(schedulr)"] * 30})
    assert figures(repo)["false_alarm_rate"] == 0


def test_it_takes_the_latest_fixes_and_each_once(repo):
    fix_one_by_one(repo, FIXES)
    fix_one_by_one(repo, FIXES[:1], "docs/v2/a.md")
    assert figures(repo)["errors"] == 4
    report = repo.json("--eval", "--history", "--max-fixes", "1")
    assert list(report["results"][0]["recall_by_kind"]) == ["spelling"]
    assert "latest 1" in report["corpora"][0]["notes"][0]


def test_a_fix_among_other_changes_counts_only_if_its_commit_says_so(repo):
    old, new = [f"Step {word} is quick." for word in "ABC"], [f"Step {word} takes a long time." for word in "ABC"]
    for message, name, (bad, good) in (("Rewrite", "a.md", FIXES[0]), ("Rewrite, and fix a typo", "b.md", FIXES[1])):
        save(repo, "Add", {name: [bad, *old]})
        save(repo, message, {name: [good, *new]})
    assert list(figures(repo)["recall_by_kind"]) == ["repeated-word"]


def test_old_versions_are_read_as_they_were_saved(repo):
    for text in (TYPO, TYPO_FIXED):
        repo.write("caf é\n.md", f"\ufeff{GOOD}\r\n\r\n{text}\r\n".replace(" a message", "\r\na message"))
        repo.write("wide.md", f"{GOOD}\n\n{FIXES[1][text != TYPO]}\n".encode("utf-16"))
        repo.write("binary.md", b"\0\xff" + text.encode())
        repo.commit()
    assert (figures(repo)["errors"], figures(repo)["recall"]) == (2, 1)


def test_it_tunes_a_profile_that_lints(repo):
    fix_one_by_one(repo, FIXES)
    assert repo.run("--tune", "--history", "--output", "own.toml").returncode == 0
    assert 0.1 <= tomllib.loads(repo.read("own.toml"))["sentence"]["threshold"] < 1
    assert figures(repo, "--profile", "own.toml")["tuned_on_these"]
    repo.write("b.md", TYPO)
    assert repo.found("--profile", "own.toml") == [("b.md", 1, "recieve")]


def test_other_detectors_are_measured_on_the_same_sentences(repo):
    fix_one_by_one(repo, FIXES[:2])
    found = figures(repo, "--detector", "baseline")
    assert (found["detector"], found["errors"]) == ("baseline", 2)


def test_it_says_why_there_is_nothing_to_measure(folder, repo, tmp_path):
    assert "found no one-word fixes" in repo.error("--eval", "--history")
    fix_one_by_one(repo, FIXES)
    repo.git("config", "uploadpack.allowFilter", "true")

    def clone(name, option):
        repo.git("clone", "--quiet", option, repo.root.as_uri(), str(tmp_path / name))
        return Project(tmp_path / name, repo.env)

    assert "shallow" in clone("one", "--depth=1").error("--eval", "--history")
    report = clone("two", "--depth=2").json("--eval", "--history")
    assert report["results"][0]["errors"] == 1 and "--unshallow" in report["corpora"][0]["notes"][0]
    partial = clone("partial", "--filter=blob:none")
    objects = partial.git("count-objects", "-v")
    assert "lacks" in partial.error("--eval", "--history")
    assert partial.git("count-objects", "-v") == objects
    assert "needs a git repository" in Project(tmp_path, repo.env).error("--eval", "--history")
    assert "no such file" in repo.error("--eval", "--history", "dosc")
    assert "needs --eval or --tune" in repo.error("--history")
