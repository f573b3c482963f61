# Add to .gitlab-ci.yml, and set the variable KERNLINT_WHEEL to the path or URL of a wheel.
kernlint:
  image: python:3.12-slim
  parallel: 2
  script:
    - pip install "$KERNLINT_WHEEL"
    - shard="--shard $CI_NODE_INDEX/$CI_NODE_TOTAL"
    - kernlint check $shard --output-format gitlab -o code-quality.json || true
    - kernlint check $shard
  artifacts:
    when: always
    reports:
      codequality: code-quality.json
