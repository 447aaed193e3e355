# Copy this to .github/workflows/. It runs evals/experiment.yaml whenever a pull request changes what is in evals/.
name: Agent experiment

on:
  pull_request:
    paths: ["evals/**"]

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: agent-experiment-${{ github.ref }}
  cancel-in-progress: true

jobs:
  experiment:
    # A fork's pull request gets no secrets.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
        with:
          # Tasks from commits need the history, and an agent does not need the token.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install
        # Set the repository variable FANMETER_GIT_URL to where you clone fanmeter from.
        run: |
          npm install --global @anthropic-ai/claude-code@2.1.358
          npm install --global --install-links "git+$FANMETER_GIT_URL"
        env:
          FANMETER_GIT_URL: ${{ vars.FANMETER_GIT_URL }}
      - name: Run
        # It fails if the new arm surely scores worse, or surely costs a quarter more.
        run: |
          fanmeter run evals/experiment.yaml --yes --max-usd 25 --out results \
            --fail-if 'score.high<0' --fail-if 'cost.low>1.25' --format summary > summary.md
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
      - name: Post the summary
        if: ${{ !cancelled() }}
        run: |
          test -s summary.md || exit 0
          cat summary.md >> "$GITHUB_STEP_SUMMARY"
          gh pr comment "$NUMBER" --body-file summary.md
          fanmeter report results --format html > report.html || test -s report.html
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: experiment
          # The raw streams are unredacted, so they stay on the runner.
          path: |
            results/corpus.json
            report.html
