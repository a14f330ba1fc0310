name: editgate
description: Blocks the changes that newly break code, and nothing else.
branding:
  icon: shield
  color: green

inputs:
  base:
    description: The branch or commit to compare with. By default the event decides.
    default: ""
  strict:
    description: Also fail on warnings and unverified files.
    default: "false"
  forbid-new-ignores:
    description: Keep an error that the same change silences.
    default: "false"
  linters:
    description: Also run the linters that are on PATH. By default the project's settings decide.
    default: ""
  types:
    description: Whether to run type checkers, for new errors only. By default each one runs that the project configures and the job has installed.
    default: ""
  trust-project:
    description: Let type checkers run the project's code, such as plugins, build scripts and programs that git tracks.
    default: "false"
  sarif:
    description: Also write a SARIF report to this path.
    default: ""

outputs:
  verdict:
    description: "`passed` or `blocked`. Empty if the change could not be checked."
    value: ${{ steps.check.outputs.verdict }}
  errors:
    description: The number of errors.
    value: ${{ steps.check.outputs.errors }}
  warnings:
    description: The number of warnings.
    value: ${{ steps.check.outputs.warnings }}
  unverified:
    description: The number of files that could not be checked.
    value: ${{ steps.check.outputs.unverified }}

runs:
  using: composite
  steps:
    # -I keeps the checked-out code off Python's import path. Its children need PYTHONPATH gone too.
    - name: Install editgate
      shell: bash
      run: |
        unset PYTHONPATH
        venv="$RUNNER_TEMP/editgate"
        if [ -e "$venv/ready" ]; then exit 0; fi
        for python in python3 python python3.{14,13,12,11} "${RUNNER_TOOL_CACHE:-}"/Python/3.*/*/bin/python ""; do
          if [ -z "$python" ]; then
            echo "::error::editgate needs Python 3.11 or later; add actions/setup-python before it."
            exit 2
          fi
          if "$python" -I -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then break; fi
        done
        "$python" -I -m venv "$venv"
        if [ -d "$venv/Scripts" ]; then bin="$venv/Scripts"; else bin="$venv/bin"; fi
        "$bin/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "$bin" > "$venv/ready"
    - name: Install ty, for Python projects that configure no type checker
      shell: bash
      env:
        EDITGATE_TYPES: ${{ inputs.types }}
      run: |
        unset PYTHONPATH
        venv="$RUNNER_TEMP/editgate"
        case "$EDITGATE_TYPES" in true | True | TRUE) ;; *) exit 0 ;; esac
        if [ -e "$venv/types-ready" ]; then exit 0; fi
        "$(cat "$venv/ready")/python" -I -m pip install --quiet --disable-pip-version-check "${GITHUB_ACTION_PATH}[types]"
        : > "$venv/types-ready"
    - name: Check the change
      id: check
      shell: bash
      env:
        EDITGATE_BASE: ${{ inputs.base }}
        EDITGATE_STRICT: ${{ inputs.strict }}
        EDITGATE_FORBID_NEW_IGNORES: ${{ inputs.forbid-new-ignores }}
        EDITGATE_LINTERS: ${{ inputs.linters }}
        EDITGATE_TYPES: ${{ inputs.types }}
        EDITGATE_TRUST_PROJECT: ${{ inputs.trust-project }}
        EDITGATE_SARIF: ${{ inputs.sarif }}
      run: |
        options=(--ci)
        switch() {
          case "$2" in
            true | True | TRUE) options+=("--$1") ;;
            false | False | FALSE) case "$1" in linters | types) options+=("--no-$1") ;; esac ;;
            "") ;;
            *) echo "::error::editgate's input $1 must be true or false."; exit 2 ;;
          esac
        }
        switch linters "$EDITGATE_LINTERS"
        switch types "$EDITGATE_TYPES"
        switch trust-project "$EDITGATE_TRUST_PROJECT"
        switch strict "$EDITGATE_STRICT"
        switch forbid-new-ignores "$EDITGATE_FORBID_NEW_IGNORES"
        if [ -n "$EDITGATE_BASE" ]; then options+=("--base=$EDITGATE_BASE"); fi
        if [ -n "$EDITGATE_SARIF" ]; then options+=(--format=sarif "--output=$EDITGATE_SARIF"); fi
        # In a container job another user owns the workspace, so git refuses it.
        # Trust that one folder, for this step only. Before 2.38 git reads this only from a file.
        if [[ "$(LC_ALL=C git rev-parse 2>&1)" == *safe.directory* ]]; then
          config="$RUNNER_TEMP/editgate/gitconfig"
          : > "$config"
          usual=("${XDG_CONFIG_HOME:-$HOME/.config}/git/config" "$HOME/.gitconfig")
          if [ -n "${GIT_CONFIG_GLOBAL:-}" ]; then usual=("$GIT_CONFIG_GLOBAL"); fi
          for file in "${usual[@]}"; do git config --file "$config" --add include.path "$file"; done
          git config --file "$config" --add safe.directory "$(pwd -P)"
          export GIT_CONFIG_GLOBAL="$config"
        fi
        export EDITGATE_PYTHONPATH="${PYTHONPATH-}" PYTHONPATH=
        "$(cat "$RUNNER_TEMP/editgate/ready")/python" -I -m editgate check "${options[@]}"
