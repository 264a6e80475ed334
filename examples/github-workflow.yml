# Copy this to .github/workflows/leak-bench.yml. It holds your filter to a committed baseline: on a pinned Claude Code
# for pushes and pull requests, and on the newest once a day. It expects leak-bench among your devDependencies, as a git
# dependency, and a baseline from the pinned version:
#
#   node_modules/.bin/leak-bench --plugin-dir . --claude-version 2.1.358 --baseline leak-baseline.json --update-baseline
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

env:
  # Raise the pinned version when you update the baseline.
  CLAUDE_VERSION: ${{ github.event_name == 'schedule' && 'latest' || '2.1.358' }}

jobs:
  measure:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      # Without the flag, npm 12 refuses the git dependencies that your package.json names.
      - run: npm ci --allow-git=root
      # By its path, the command can only be the installed one. The name is not ours in the npm registry.
      - run: |
          node_modules/.bin/leak-bench --plugin-dir . --sandbox podman --claude-version "$CLAUDE_VERSION" \
            --baseline leak-baseline.json --timeout 3000 --out report
      # The report holds the agent's system prompt and what your filter printed. Only the shared copy is published.
      - id: share
        if: ${{ !cancelled() && hashFiles('report/results.json') != '' }}
        run: |
          node_modules/.bin/leak-bench report report --share --out "$RUNNER_TEMP/share"
          cat "$RUNNER_TEMP/share/summary.md" >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() && steps.share.outcome == 'success' }}
        uses: actions/upload-artifact@v4
        with:
          name: leak-bench-report
          path: ${{ runner.temp }}/share
