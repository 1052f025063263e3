# Tools that only the checks need.
name: sharpbox-ci
channels:
  - conda-forge
  - nodefaults
dependencies:
  - shellcheck >=0.10,<1
  - ruff >=0.8,<1
  # One major version, because formatting and checks change between them. clang-22 has the
  # built-in headers that clang-tidy needs.
  - clang-tools >=22,<23
  - clang-22
