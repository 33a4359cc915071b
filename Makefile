# Needs only Python 3.11 or later and make. Without uv on the PATH, a copy is put in .tools/.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
BIN := .venv/bin

.PHONY: run test test-lowest faults bad-requests bench lint environment

run: environment
	@exec $(BIN)/pitbook up --demo

test: environment
	$(BIN)/pytest --numprocesses=auto

# The tests again, with each dependency at its lower bound. The constraint keeps the test tools from raising one.
LOWEST := .venv-lowest
test-lowest: | $(UV)
	$(UV) venv --clear --python $(PYTHON) $(LOWEST)
	$(UV) pip compile --quiet --python $(LOWEST) --resolution lowest-direct pyproject.toml -o $(LOWEST)/lowest.txt
	$(UV) pip install --python $(LOWEST) --constraint $(LOWEST)/lowest.txt --editable . --group dev
	$(LOWEST)/bin/pytest $(or $(ARGS),--numprocesses=auto)

# The long form of the fault run that `make test` has in short. A round is ten faults.
ROUNDS ?= 10
SEED ?= 1
faults: environment
	FAULT_ROUNDS=$(ROUNDS) FAULT_SEED=$(SEED) $(BIN)/pytest --capture=no tests/faults/test_fault_run.py

# Generated requests, until this many have been refused.
REQUESTS ?= 10000
bad-requests: environment
	BAD_REQUESTS=$(REQUESTS) BAD_REQUESTS_SEED=$(SEED) SCHEMATHESIS_EXAMPLES=50 \
		$(BIN)/pytest --show-capture=no tests/api/test_schemathesis.py

bench: environment
	$(BIN)/python -m benchmarks $(ARGS)

# Lint alone also needs Node and npm, for the console.
lint: environment .ci/console/node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python .ci/console/write_openapi.py .ci/console/openapi.json
	npm --prefix .ci/console run --silent lint

.ci/console/node_modules/.package-lock.json: .ci/console/package-lock.json
	npm --prefix .ci/console ci --include=dev

environment: .venv/.synced

.venv/.synced: pyproject.toml uv.lock | $(UV)
	$(UV) sync --frozen --inexact
	@touch $@

.tools/bin/uv:
	$(PYTHON) .ci/install_uv.py .tools
