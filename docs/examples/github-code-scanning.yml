# .github/workflows/cuvet.yml: sends all findings to code scanning.
name: cuvet
on: [push, pull_request]
permissions:
  contents: read
  security-events: write
jobs:
  cuvet:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: OWNER/cuvet@main # the repository that you have cuvet from
        with:
          package: ${{ vars.CUVET_TARBALL }} # the URL of a tarball from tool/package
          args: --fail-on never
          sarif-file: cuvet.sarif
      - uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: cuvet.sarif
