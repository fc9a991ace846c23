- id: gptad-lint
  name: gptad-lint
  description: Proofread pages and notebooks.
  entry: gptad-lint --hook
  verbose: true # or pre-commit would hide the warnings of a run that passes
  language: python
  # By suffix, since pre-commit's own types miss MDX. The linter itself passes over requirements.txt and the like.
  files: (?i)\.(md|markdown|mdx|rst|rest|txt|qmd|rmd|adoc|asciidoc|tex|ltx|typ|org|ipynb)$
  require_serial: true # each process would load the model again
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: gptad-lint-code
  name: gptad-lint (pages and code)
  description: Proofread pages, notebooks, source code and HTML.
  entry: gptad-lint --hook --code
  verbose: true
  language: python
  files: >-
    (?ix)\.(md|markdown|mdx|rst|rest|txt|qmd|rmd|adoc|asciidoc|tex|ltx|typ|org|ipynb|html|htm|py|pyi|js|jsx|mjs|cjs
    |ts|mts|cts|tsx|go|rs|java|c|h|cc|cpp|cxx|hh|hpp|hxx|rb|rake|sh|bash|yaml|yml|toml|json|cs|kt|kts|swift|dart|php|lua
    |scala|sc|ex|exs|r|sql|css|scss|less|vue|svelte)$
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: gptad-lint-commit-msg
  name: gptad-lint (commit message)
  description: Proofread a commit message.
  entry: gptad-lint --hook --commit-msg
  verbose: true
  language: python
  stages: [commit-msg]
  minimum_pre_commit_version: 3.2.0
