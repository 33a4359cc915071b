# Needs only Python 3.11 or later and make. Without uv on the PATH, a copy is put in .tools/.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
BIN := .venv/bin

.PHONY: run test faults bench lint environment

run: environment
	@exec $(BIN)/pitbook up --demo

test: environment
	$(BIN)/pytest --numprocesses=auto

# The long form of the fault run that `make test` has in short.
ROUNDS ?= 10
SEED ?= 1
faults: environment
	FAULT_ROUNDS=$(ROUNDS) FAULT_SEED=$(SEED) $(BIN)/pytest --capture=no tests/faults/test_fault_run.py

bench: environment
	$(BIN)/python -m benchmarks $(ARGS)

lint: environment
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

environment: .venv/.synced

.venv/.synced: pyproject.toml uv.lock | $(UV)
	$(UV) sync --frozen --inexact
	@touch $@

.tools/bin/uv:
	$(PYTHON) .ci/install_uv.py .tools
