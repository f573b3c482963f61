# Save as .github/workflows/kernlint.yml, with the owner of kernlint's repository for OWNER.
name: kernlint
on: [push, pull_request]
permissions:
  contents: read
  security-events: write
jobs:
  kernlint:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v4
      - uses: OWNER/kernlint@main
        with:
          args: --shard ${{ matrix.shard }}/2
          output-format: sarif
          output-file: kernlint.sarif
      - if: ${{ !cancelled() }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: kernlint.sarif
          category: kernlint-${{ matrix.shard }}
