# .github/workflows/cuvet.yml: annotates the lines that a pull request changes.
name: cuvet
on: pull_request
permissions:
  contents: read
jobs:
  cuvet:
    runs-on: ubuntu-latest
    container: buildpack-deps:bookworm # Debian 12, which has the LLVM to build cuvet with
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: OWNER/cuvet@main # the repository that you have cuvet from
        with:
          args: --diff origin/${{ github.base_ref }}
