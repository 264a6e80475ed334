# Copy this to .github/workflows/leak-bench.yml. It holds your filter to a committed baseline on every push, and
# once a day on the newest Claude Code. It expects leak-bench among your devDependencies, and a baseline from:
#
#   npx leak-bench --plugin-dir . --baseline leak-baseline.json --update-baseline
name: leak-bench

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "23 5 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # One job resolves the version, so that a release in mid-run cannot give the shards different ones.
  version:
    runs-on: ubuntu-latest
    outputs:
      claude: ${{ steps.newest.outputs.claude }}
    steps:
      - id: newest
        run: echo "claude=$(npm view @anthropic-ai/claude-code-linux-x64 version)" >> "$GITHUB_OUTPUT"

  shard:
    needs: version
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      # Verdicts are judged once the shards are merged, so only a bad set-up or a time-out fails here.
      - env:
          CLAUDE_VERSION: ${{ needs.version.outputs.claude }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: |
          npx leak-bench --plugin-dir . --sandbox podman --claude-version "$CLAUDE_VERSION" \
            --shard "$SHARD" --timeout 1500 --out "$RUNNER_TEMP/part" || [[ $? =~ ^[13]$ ]]
      # Evidence holds the agent's whole system prompt, so only the results are uploaded.
      - uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.shard }}
          path: ${{ runner.temp }}/part/results.json

  verdict:
    needs: shard
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      - uses: actions/download-artifact@v4
        with:
          pattern: part-*
          path: parts
      - run: npx leak-bench merge parts/* --baseline leak-baseline.json --out report
      - if: ${{ !cancelled() && hashFiles('report/summary.md') != '' }}
        run: cat report/summary.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: leak-bench-report
          path: report
