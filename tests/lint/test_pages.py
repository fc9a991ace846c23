"""Small model-written pages, in the shape of other tools' bug reports. `--fix` must damage none."""

import json
from pathlib import Path

import pytest

from tests.conftest import DOUBLED, TYPO, TYPO_FIXED

FILES = [Path(__file__).with_name(name) for name in ("pages.jsonl", "mechanics.jsonl")]
PAGES = [json.loads(line) for file in FILES for line in file.read_text("utf-8").splitlines()]
# What the detector still misses or wrongly flags in a plain sentence.
DETECTOR_FAILS = {"s24c.md"}
LEFT_ALONE = {
    "unknown-fence.md": f"```{{speech}}\n{TYPO}\n```\n",
    "unknown-directive.rst": f".. speech::\n\n   {TYPO}\n",
    "unknown-container.md": f":::speech\n{TYPO}\n:::\n",
    "component.mdx": f"<Output>\n\n{TYPO}\n\n</Output>\n",
    "template.md": f"{{% expected %}}\n{TYPO}\n{{% endexpected %}}\n",
    "shortcode.md": f"{{{{< sample >}}}}\n{TYPO}\n{{{{< /sample >}}}}\n",
    "language.md": f'<div lang="sv">\n\n{TYPO}\n\n</div>\n',
    "indented.txt": f"It prints this:\n\n    {TYPO}\n",
    "quoted.md": f'It prints "Wait. {TYPO} Then go." and stops.\n',
    "struck.md": f"~~{TYPO}~~\n",
    "wrong-and-right.md": f"{TYPO}\n\n{TYPO_FIXED}\n",
    "renamed.md": "- The event that was called recieve has a new name in this release.\n",
    "changed.md": "- We changed recieve to receive in all of the messages.\n",
    "across-a-quote.md": "> " + DOUBLED.replace("the the", "the\n> the") + "\n",
    "across-a-link.md": DOUBLED.replace("the the server", "the [the server](x.md)") + "\n",
    "would-be-a-list.md": "Most of the work is done in the\nthe 1. That is all that there is to it.\n",
    "would-be-a-link.md": TYPO.replace("will recieve a", "[will recieve a]") + "\n\n[will receive a]: x.md\n",
    "operators.md": "The masks are combined with bitwise and and or before they are stored.\n",
    "stranded.md": "This is the host that you connect to to fetch the logs.\n",
    "compound.md": "Please also include the oneline summary of the commit in the message.\n",
    "role.md": "Many of these methods are guarded to work as iteratees for the others.\n",
    "two-repairs.md": "The bits of an address mask must be contingous in this release.\n",
    "tools.md": "We deploy the site with skaffold and keep the pictures on flickr for now.\n",
}


def span(text, finding):
    starts = [sum(len(line) + 1 for line in text.split("\n")[: finding[key] - 1]) for key in ("line", "end_line")]
    return set(range(starts[0] + finding["column"] - 1, starts[1] + finding["end_column"] - 1))


def test_findings_are_where_they_should_be_and_no_page_is_damaged(repo):
    pages = {f"{number}/{page['name']}": page for number, page in enumerate(PAGES)}
    for path, page in pages.items():
        repo.write(path, page["text"])
        repo.write(Path(path).with_name(".gptad-lint.toml"), page.get("settings", ""))
        if page.get("tracked"):
            repo.git("add", path)
    # Typos in code are bait for the rules on prose.
    findings, failing = repo.json("--disable", "code-spelling")["findings"], set()
    for path, page in pages.items():
        text, flags = page["text"], page["flag"]
        wanted = [set(range(text.index(phrase), text.index(phrase) + len(phrase))) for phrase in flags or ()]
        found = [span(text, each) for each in findings if each["path"] == path and flags is not None]
        if any(all(map(one.isdisjoint, others)) for ones, others in ((wanted, found), (found, wanted)) for one in ones):
            failing.add(page["name"])
    assert failing == DETECTOR_FAILS
    assert len(repo.json("--fix")["fixed"]) >= sum(each["fixable"] for each in findings) > 3
    changed = {path: page for path, page in pages.items() if repo.read(path) != page["text"]}
    assert [
        path for path, page in changed.items() if page["keep"] or page.get("fixed", "") not in repo.read(path)
    ] == []
    assert repo.json("--fix")["fixed"] == []


def test_what_cannot_be_shown_to_be_right_stays_a_finding(repo):
    for name, text in LEFT_ALONE.items():
        repo.write(name, text)
    report = repo.json("--fix")
    assert [each["path"] for each in report["fixed"]] == []
    correct = {"operators.md", "stranded.md", "compound.md", "role.md", "tools.md"}
    assert {each["path"] for each in report["findings"]} >= LEFT_ALONE.keys() - correct


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("a.md", "!!! note\n\n    {}\n"),
        ("a.md", ":::tip[Wait]\n{}\n:::\n"),
        ("a.md", "```{{note}}\n{}\n```\n"),
        ("a.md", "| When | What |\n|---|---|\n| Later | {} |\n"),
        ("a.mdx", "<Tabs>\n<TabItem>\n\n- _{}_\n\n</TabItem>\n</Tabs>\n"),
        ("a.rst", ".. py:function:: wait()\n\n   {}\n"),
        ("a.txt", "Jobs\n====\n\n{}\n"),
    ],
)
def test_certain_prose_is_mended(folder, name, page):
    folder.write(name, page.format(TYPO))
    assert (folder.run("--fix").returncode, folder.read(name)) == (0, page.format(TYPO_FIXED))
