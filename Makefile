PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo table test lint

demo: .venv/installed
	@$(BIN)/rulewright fight cave

table: .venv/installed
	@$(BIN)/rulewright serve

test: .venv/installed-dev
	$(BIN)/pytest -n auto

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --editable '.[dev,cluster]'
	@touch $@
