# The checks of .ci/run, without the tests. Each uses the tool in the active virtual environment.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: ruff check --fix
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: ruff format
        language: system
        types: [python]
      - id: mypy
        name: mypy
        entry: mypy
        language: system
        files: ^(bot|cogs)/.*\.py$|^pyproject\.toml$
        pass_filenames: false
      - id: import-linter
        name: import-linter
        entry: lint-imports
        language: system
        files: ^(bot|cogs)/.*\.py$|^pyproject\.toml$
        pass_filenames: false
      - id: sentences
        name: the template has every sentence
        entry: python scripts/extract_sentences.py --check
        language: system
        files: ^(bot|cogs)/
        pass_filenames: false
