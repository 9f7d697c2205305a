name: Bundle

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install --constraint packaging/constraints.txt '.[bundle]'
      - run: python -m PyInstaller --noconfirm packaging/huellitas.spec
      - run: dist/huellitas/huellitas generate demo "$RUNNER_TEMP/demo.db"
      # An artifact keeps neither links nor permissions, so the bundle goes in an archive.
      - run: tar -czf bundle.tar.gz -C dist .
      - uses: actions/upload-artifact@v4
        with:
          name: huellitas-${{ runner.os }}
          path: bundle.tar.gz
