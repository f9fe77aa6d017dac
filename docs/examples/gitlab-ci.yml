# For .gitlab-ci.yml. Set the variable CUVET_WHEEL to the URL of a wheel from tool/package.
cuvet:
  image: python:3.12 # it has the C++ headers
  script:
    - pip install "$CUVET_WHEEL"
    - cuvet check . --format gitlab --output cuvet.json --fail-on never
    - cuvet check . # from the cache, for the log and the exit status
  artifacts:
    when: always
    reports:
      codequality: cuvet.json
