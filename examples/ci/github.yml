# Save as .github/workflows/editgate.yml. Replace OWNER with the account that holds editgate.
name: editgate
on: [pull_request, merge_group, push]
permissions:
  contents: read
jobs:
  editgate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: OWNER/editgate@main
