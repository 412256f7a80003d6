name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build runs on its own system and newer ones, so this is the oldest that is supported.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Test and check
        if: runner.os == 'Linux'
        run: |
          sudo python3 -B -c "import sys; sys.path[0] = 'packaging'; import start; start.ensure_qt_libraries()"
          .ci/run
      - name: Test
        if: runner.os != 'Linux'
        # Without CI, the tests that need LibreOffice or an X server are skipped.
        run: env -u CI python packaging/start.py test

      - name: Install Inno Setup
        if: runner.os == 'Windows'
        run: choco install innosetup --no-progress --yes
      - name: Build the installer
        run: python packaging/start.py bundle
      - uses: actions/upload-artifact@v4
        with:
          name: tellapart-${{ runner.os }}
          path: |
            dist/*.deb
            dist/*-setup.exe
            dist/*.dmg
          if-no-files-found: error
