name: CI

on:
  pull_request:
  push:
    branches: [main]
    tags: ["*"]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      matrix:
        python: ["3.11", "3.13"]  # The oldest that the bot allows, and the Docker image's.
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Check a pull request, whose new sentences may be in English alone
        if: github.event_name == 'pull_request'
        run: .ci/run -m "not release"
      - name: Check everything
        if: github.event_name != 'pull_request'
        run: .ci/run
