name: kernlint
description: Find faults in Pallas, Numba, PyKokkos, Triton, Kokkos, CUDA and MobulaOP kernels.
branding: {icon: cpu, color: blue}
inputs:
  paths:
    description: The files and folders to check, separated by white space.
    default: "."
  args:
    description: More options of `kernlint check`, separated by white space.
    default: ""
  output-format:
    description: "`github` annotates the pull request; `sarif` is for code scanning."
    default: github
  output-file:
    description: Where the report is written, in place of the log.
    default: ""
  wheel:
    description: The path or URL of a wheel. With none, the action builds itself, and caches that.
    default: ""
runs:
  using: composite
  steps:
    - id: source
      if: inputs.wheel == ''
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find . \( -path ./.git -o -path ./build -o -path ./docs -o -path ./tests \) -prune \
          -o -type f -print0 | sort -z | xargs -0 sha256sum | sha256sum)
        echo "key=kernlint-${ImageOS:-}-$RUNNER_ARCH-${hash%% *}" >>"$GITHUB_OUTPUT"
    - id: cache
      if: inputs.wheel == ''
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.source.outputs.key }}
        path: ${{ runner.temp }}/kernlint-wheel
    - if: inputs.wheel == '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/wheel" "$RUNNER_TEMP/kernlint-wheel"'
    # It is saved before the check, since a job with findings saves nothing at its end.
    - if: inputs.wheel == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.source.outputs.key }}
        path: ${{ runner.temp }}/kernlint-wheel
    - id: check
      shell: bash
      env:
        WHEEL: ${{ inputs.wheel }}
        PATHS: ${{ inputs.paths }}
        ARGS: ${{ inputs.args }}
        FORMAT: ${{ inputs.output-format }}
        OUTPUT: ${{ inputs.output-file }}
      run: |
        python3 -m venv "$RUNNER_TEMP/kernlint"
        "$RUNNER_TEMP/kernlint/bin/pip" install --quiet --disable-pip-version-check \
          "${WHEEL:-$(ls "$RUNNER_TEMP"/kernlint-wheel/*.whl)}"
        read -rd '' -a words <<<"$PATHS $ARGS" || true
        "$RUNNER_TEMP/kernlint/bin/kernlint" check --output-format "$FORMAT" \
          ${OUTPUT:+--output-file "$OUTPUT"} "${words[@]}"
