name: Test and deploy

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    container:
      image: python:3.11-bookworm
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: bash .ci/run

  deploy:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 10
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
    steps:
      - uses: actions/checkout@v5
      # One exact compiler, so that the library that players have cached keeps its bytes.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14.2"
      - run: python3 build.py build --require-bytecode --messages "$MESSAGES"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist
      - id: deployment
        uses: actions/deploy-pages@v4
