name: Test and deploy

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # All that the deploy waits on. It uses the runner's own Python and Chromium.
  test:
    runs-on: ubuntu-24.04 # a later image may bring a Python that the pinned tools do not support
    timeout-minutes: 60
    concurrency: test-${{ github.ref }} # so that pushes reach the deploy in order
    steps:
      # With its history, from which the upgrade tests build earlier releases.
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - run: python3 tests/run.py --all

  # Firefox, WebKit and a real ntfy as well. This has more to install, and so more that can break.
  browsers:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      image: python:3.11-bookworm
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      # In a container the checkout belongs to another user, and git would refuse to read it.
      - run: git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: bash .ci/run

  deploy:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    concurrency: deploy
    permissions:
      contents: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    env:
      # local, off or https://HOST/TOPIC. Set it as a repository variable: see docs/hosting.md.
      MESSAGES: ${{ vars.BONEYARD_MESSAGES || 'local' }}
      # URL,URL… or off, in the same way.
      RELAYS: ${{ vars.BONEYARD_RELAYS || 'default' }}
      STRANGERS: ${{ vars.BONEYARD_STRANGERS || 'on' }}
    steps:
      - uses: actions/checkout@v7
      # One exact compiler, so that the library that players have cached keeps its bytes.
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14.2"
      - id: pages
        uses: actions/configure-pages@v6
      - run: python3 build.py build --require-bytecode --messages "$MESSAGES" --relays "$RELAYS" --strangers "$STRANGERS" --address "$ADDRESS"
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
      - id: deployment
        uses: actions/deploy-pages@v5
