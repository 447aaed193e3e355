name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    # Debian, because Ubuntu's chromium package is only a pointer to a snap.
    container:
      image: node:${{ matrix.node }}-bookworm
      options: --init --shm-size=1g
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    steps:
      - uses: actions/checkout@v4
        with:
          # The install check clones this checkout.
          fetch-depth: 0
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/run
