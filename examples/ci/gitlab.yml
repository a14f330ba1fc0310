# Add to .gitlab-ci.yml, and set EDITGATE_URL to the git URL of editgate.
editgate:
  image: python:3.13
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - pip install "git+$EDITGATE_URL"
    - editgate check --ci --format gitlab --output editgate.json
  artifacts:
    when: always
    reports:
      codequality: editgate.json
