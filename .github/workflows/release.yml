# Builds the wheels, the binaries, the extension and the playground. A tag such as v1.2.3 also drafts a release with
# them. Nothing is sent to a registry or put online.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  platform:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        # The platforms have the names that VS Code gives them. A Linux binary needs its runner's glibc or a later one.
        include:
          - { platform: linux-x64, runner: ubuntu-22.04 }
          - { platform: linux-arm64, runner: ubuntu-22.04-arm }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64, runner: windows-2025, suffix: .exe }
    env:
      PLATFORM: ${{ matrix.platform }}
      PROGRAM: abgram${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal

      - name: Build the binary
        run: cargo build --locked --release

      - name: Package the extension, with the binary in it
        working-directory: editors/vscode
        run: |
          npm ci --ignore-scripts
          npm run package -- --server "../../target/release/$PROGRAM"
          mkdir ../../dist
          cp abgram.vsix "../../dist/abgram-$PLATFORM.vsix"

      - name: Archive the binary
        run: |
          name=abgram-$PLATFORM
          mkdir "$name"
          cp -R "target/release/$PROGRAM" editors/vscode/dist/bin/THIRD-PARTY.txt LICENSE-* examples "$name"
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "dist/$name.zip" "$name"
          else
            tar -czf "dist/$name.tar.gz" "$name"
          fi

      - name: Give the wheel the notices of the crates in it
        run: cp editors/vscode/dist/bin/THIRD-PARTY.txt python/_abgram
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          # On Linux it is built in a container with an older glibc, so it must reuse nothing.
          args: --release --out dist --target-dir target/wheel
          manylinux: "2_28"
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}

      - name: Try the wheel
        run: |
          pip install --no-index --find-links dist --only-binary :all: abgram
          python -c 'import abgram; assert abgram.load("examples/english.abg").parse("Ada sleeps")'
          diff <(abgram learn examples/english.abg) <("target/release/$PROGRAM" learn examples/english.abg)

      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.platform }}
          path: dist/*
          if-no-files-found: error

  portable:
    name: The playground and the Python source package
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: pipx run maturin sdist --out dist

      - name: Build the playground
        working-directory: editors/web
        run: |
          npm ci
          npm run build
          tar -czf ../../dist/abgram-playground.tar.gz -C dist .

      - uses: actions/upload-artifact@v6
        with:
          name: portable
          path: dist/*
          if-no-files-found: error

  draft:
    name: Draft the release
    if: github.ref_type == 'tag'
    needs: [platform, portable]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Check that the tag is the version
        run: test -f "dist/abgram-${GITHUB_REF_NAME#v}.tar.gz"
      - name: Add checksums, and draft it
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum abgram-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
