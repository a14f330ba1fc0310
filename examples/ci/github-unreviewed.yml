# For changes that merge with no reviewer: nothing doubtful passes, and findings reach code scanning.
name: editgate
on: [pull_request]
permissions:
  actions: read # upload-sarif needs it in a private repository.
  contents: read
  security-events: write
jobs:
  editgate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: OWNER/editgate@main
        id: editgate
        with:
          strict: true
          forbid-new-ignores: true
          sarif: editgate.sarif
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && steps.editgate.outputs.verdict != '' }}
        with:
          sarif_file: editgate.sarif
