import json

from tests.conftest import GOOD, TYPO, TYPO_FIXED


def test_the_settings_give_other_files_a_format(repo):
    repo.write("docs/.gptad-lint.toml", '[formats]\n"*.mdoc" = "md"\n"NOTES" = ".RST"\n"code.mdoc" = "py"')
    repo.write("docs/a.mdoc", f"```\n{GOOD}\n```\n\n{TYPO}\n")
    repo.write("docs/NOTES", f".. {TYPO}\n\n{TYPO}\n")
    repo.write("docs/code.mdoc", f"# {TYPO}\n")
    expected = [("docs/NOTES", 3, "recieve"), ("docs/a.mdoc", 5, "recieve")]
    repo.git("add", ".")
    assert repo.found() == repo.found("docs/NOTES", "docs/a.mdoc") == repo.found("--staged") == expected
    assert repo.found("--code") == [*expected, ("docs/code.mdoc", 1, "recieve")]
    assert repo.found("-", "--stdin-filename", "docs/b.mdoc", input=f"<!-- {TYPO} -->\n".replace("cie", "cei")) == []


def test_an_unknown_format_is_a_clear_error(folder):
    folder.write(".gptad-lint.toml", '[formats]\n"*.mdoc" = "markdoc"')
    folder.write("a.md", GOOD)
    assert 'no format with the suffix ".markdoc"' in folder.error()


def test_only_json_that_describes_an_api_is_read(folder):
    schema = {"$schema": "https://json-schema.org/draft-07/schema", "properties": {"default": {"description": TYPO}}}
    folder.write("schema.json", json.dumps(schema))
    folder.write("package.json", json.dumps({"description": TYPO, "max_lenght": 1}))
    folder.write("api.yaml", f"openapi: 3.0.0\ninfo:\n  description: |\n    {TYPO}\n  example:\n    title: {GOOD}\n")
    assert folder.json()["summary"]["files"] == 0
    report = folder.json("--code", "--fix")
    assert ([each["path"] for each in report["fixed"]], report["skipped"]) == (["api.yaml", "schema.json"], [])
    assert json.loads(folder.read("schema.json"))["properties"]["default"]["description"] == TYPO_FIXED
