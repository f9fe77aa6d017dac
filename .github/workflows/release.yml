# A tag such as v0.2.0 builds the wheel and the tarball, tries them, and attaches them to a draft of that release.
name: release
on:
  push:
    tags: ["v[0-9]*"]
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Compare the tag with the version
        run: |
          if ! grep -qF "project(cuvet VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt; then
            echo "::error file=CMakeLists.txt::the version is not that of the tag $GITHUB_REF_NAME"
            exit 1
          fi
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install -y debian-archive-keyring debootstrap bubblewrap
      - run: test/portable dist
      - uses: actions/upload-artifact@v5
        with:
          name: packages
          path: dist
          if-no-files-found: error
  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          name: packages
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum cuvet-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes cuvet-* SHA256SUMS
