# Tools that only the checks need. The compiler's own are in ../environment.yml.
name: sharpbox-ci
channels:
  - conda-forge
  - nodefaults
dependencies:
  - shellcheck >=0.10,<1
  - ruff >=0.8,<1
