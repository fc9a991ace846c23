import pytest

from gptad_lint.project import bare_names

BARE = [
    "Jobs are started from new terminal.",
    "Colors are chosen by new terminal, and kept.",
    "Logs are written in new terminal when it runs.",
    "Read more about new terminal in our blog.",
    "It works with new terminal and its plugins.",
    "Keys are sent through new terminal to your shell.",
]


def test_only_a_whole_noun_phrase_after_a_preposition_or_an_article_counts():
    page = b"Log in via Service\r\nCatalog, not the service catalog. Read about service catalog plugins. Go to bed."
    assert bare_names.count(page) == {b"of service catalog": 1, b"the service catalog": 1}


@pytest.mark.parametrize("options", [(), ("--no-cache",)])
def test_a_name_that_the_project_keeps_writing_with_no_article_lacks_none(repo, options):
    def findings(others):
        repo.write("b.md", "\n\n".join(others))
        repo.git("add", ".")
        return len(repo.found(*options, "a.md"))

    repo.write("a.md", "You must open new terminal to run it.\n")
    with_articles = [each.replace("new", "a new") for each in BARE]
    assert [findings(BARE[:2]), findings(BARE), findings(BARE + with_articles)] == [1, 0, 1]


@pytest.mark.parametrize(
    ("headings", "findings"),
    [
        ("# Changelog\n\n## 1.2.0", 0),
        ("## v3.0.0\n\n## v2.0.0\n\n## v1.0.0", 0),
        ("# Guide\n\n## 1.1 Files\n\n## 1.2 Jobs\n\n## 1.3 Shells", 1),
    ],
)
def test_the_entries_of_a_changelog_are_terse(folder, headings, findings):
    folder.write("a.md", f"{headings}\n\n- You must open new terminal first if you want to run the other jobs.\n")
    assert len(folder.found()) == findings
