- id: gptad-lint
  name: gptad-lint
  description: Find the wrong word in Markdown, MDX, reStructuredText and plain text.
  entry: gptad-lint
  language: python
  # By suffix, since pre-commit's own types miss MDX. The linter itself passes over requirements.txt and the like.
  files: (?i)\.(md|markdown|mdx|rst|rest|txt)$
  require_serial: true # each process would load the model again
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: gptad-lint-commit-msg
  name: gptad-lint (commit message)
  description: Find the wrong word in a commit message.
  entry: gptad-lint --commit-msg
  language: python
  stages: [commit-msg]
  minimum_pre_commit_version: 3.2.0
