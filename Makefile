PYTHON ?= python3
BIN := .venv/bin
BENCHMARKS := dice encounters maps campaigns table

.PHONY: demo table test lint bench generated release-check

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

# Each one runs even if an earlier one misses a target.
bench: .venv/installed-dev
	@missed=0; for name in $(BENCHMARKS); do \
		$(BIN)/python benchmarks/$$name.py || missed=1; echo; \
	done; exit $$missed

generated: .venv/installed
	$(BIN)/python scripts/generate.py

release-check: .venv/installed-dev
	$(BIN)/python scripts/release_check.py

.venv/installed: pyproject.toml
	@echo "Setting up .venv, which takes a minute the first time."
	@$(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --editable '.[dev,cluster]'
	@touch $@
