name: gptad-lint
description: Proofread the lines that a pull request changes. For Linux and macOS runners.
inputs:
  paths:
    description: The files and folders to check, one a line.
    default: .
  since:
    description: Check only what has changed since this commit, branch or tag. If it is empty, check everything.
    default: ${{ github.event.pull_request.base.sha }}
  args:
    description: More options for gptad-lint, with spaces between them, such as --code.
    default: ""
  torch:
    description: If it is true, install the extra that the deep profile needs.
    default: "false"
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false
    - id: model
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/gptad-lint/model
        key: gptad-lint-gpt2-607a30d-torch-${{ inputs.torch }}
    - id: results
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/gptad-lint/results
        key: gptad-lint-results-${{ runner.os }}-${{ github.sha }}
        restore-keys: gptad-lint-results-${{ runner.os }}-
    - name: Install gptad-lint
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        TORCH: ${{ inputs.torch }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/gptad-lint/venv"
        install() { "$RUNNER_TEMP/gptad-lint/venv/bin/python" -m pip install --quiet "$@"; }
        if [[ $TORCH == true ]]; then
          # The build for CPUs spares a runner some gigabytes of CUDA.
          install --index-url https://download.pytorch.org/whl/cpu torch
          install "${GITHUB_ACTION_PATH}[torch]"
        else
          install "$GITHUB_ACTION_PATH"
        fi
    - name: Check the prose
      id: check
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        SINCE: ${{ inputs.since }}
        PR_BASE: ${{ github.event.pull_request.base.sha }}
        PR_HEAD: ${{ github.event.pull_request.head.sha }}
        ARGS: ${{ inputs.args }}
      run: |
        export HF_HUB_CACHE=$RUNNER_TEMP/gptad-lint/model GPTAD_CACHE_DIR=$RUNNER_TEMP/gptad-lint/results
        read -r -d '' -a arguments <<<"$ARGS" || true
        base=$(bash "$GITHUB_ACTION_PATH/scripts/action-base")
        [[ -z $base ]] || arguments+=("--since=$base")
        arguments+=(--)
        while IFS= read -r path; do
          [[ -z $path ]] || arguments+=("$path")
        done <<<"$PATHS"
        lint() { "$RUNNER_TEMP/gptad-lint/venv/bin/gptad-lint" --format "$1" "${arguments[@]}"; }

        status=0
        lint github || status=$?
        # From the cache. Indented, it is a block of code that no text can break out of.
        { printf '### gptad-lint\n\n'; { lint concise 2>&1 || true; } | tail -n 1000 | sed 's/^/    /'; } >>"$GITHUB_STEP_SUMMARY"
        # A cache is never written twice, so one without the whole model must not be saved.
        if compgen -G "$HF_HUB_CACHE/*/snapshots/*/model.safetensors" >/dev/null; then
          echo has-model=true >>"$GITHUB_OUTPUT"
        fi
        exit "$status"
    # actions/cache itself would save nothing from a job that findings fail.
    - if: ${{ !cancelled() && steps.check.outputs.has-model && steps.model.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/gptad-lint/model
        key: ${{ steps.model.outputs.cache-primary-key }}
    - if: ${{ !cancelled() && steps.check.outputs.has-model && steps.results.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/gptad-lint/results
        key: ${{ steps.results.outputs.cache-primary-key }}
