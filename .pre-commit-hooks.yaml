- id: editgate
  name: editgate
  description: Blocks a commit that newly breaks code.
  # -I keeps the code that is being checked off Python's import path, whatever PYTHONPATH says.
  entry: python -I -m editgate check
  language: python
  # editgate asks git for the change: pre-commit's file list leaves out deletions.
  pass_filenames: false
  always_run: true
  require_serial: true
  # Otherwise warnings and unverified files would read as "Passed".
  verbose: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
- id: editgate-push
  name: editgate (push)
  description: Blocks a push that newly breaks code.
  entry: python -I -m editgate check
  language: python
  pass_filenames: false
  always_run: true
  require_serial: true
  verbose: true
  stages: [pre-push]
  minimum_pre_commit_version: "3.2.0"
