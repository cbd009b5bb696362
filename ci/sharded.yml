# A GitHub Actions workflow that checks a backend in four shards. Copy it to .github/workflows/.
name: optest
on: [push, pull_request]
permissions:
  contents: read
env:
  BACKEND: numpy
  # In another project, set this repository variable to where you get optest: a git+https URL or a wheel.
  OPTEST_SOURCE: ${{ vars.OPTEST_SOURCE || '.' }}
jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        index: [1, 2, 3, 4]
    env:
      INDEX: ${{ matrix.index }}
      COUNT: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install "$OPTEST_SOURCE" .
      - run: optest run -n auto --backend "$BACKEND" --shard "$INDEX/$COUNT" --results "shard-$INDEX.jsonl"
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.index }}
          path: shard-${{ matrix.index }}.jsonl
          overwrite: true

  # Make this job the required one: only it can tell that a shard is missing, or that nothing was compared.
  merge:
    needs: shard
    if: always()
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install "$OPTEST_SOURCE"
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          merge-multiple: true
      - run: optest merge shard-*.jsonl -o results.jsonl
      - if: always() && hashFiles('results.jsonl') != ''
        run: |
          optest report results.jsonl --markdown >> "$GITHUB_STEP_SUMMARY"
          optest report results.jsonl -o report.html
      - if: always() && hashFiles('results.jsonl') != ''
        uses: actions/upload-artifact@v7
        with:
          name: optest
          overwrite: true
          path: |
            results.jsonl
            report.html
