PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
WAREHOUSES := .venv-warehouses

export DBT_SEND_ANONYMOUS_USAGE_STATS := false
export DO_NOT_TRACK := 1

.PHONY: demo test test-warehouses lint format generate proof proof-breaks

demo: $(READY)
	$(BIN)/footfall demo

test: $(READY)
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

# `make test-warehouses ONLY=snowflake` tests one.
test-warehouses: $(WAREHOUSES)/ready
	$(WAREHOUSES)/bin/pytest --numprocesses 2 --dist loadgroup -k '$(ONLY)' warehouse_tests

SESSIONS ?= 100000
SESSIONS_PER_TRIAL ?= 12500
SEED ?= 1

proof: $(READY)
	PROOF_SESSIONS=$(SESSIONS) PROOF_SESSIONS_PER_TRIAL=$(SESSIONS_PER_TRIAL) PROOF_SEED=$(SEED) \
		$(BIN)/pytest --numprocesses 2 --dist loadgroup -v -raP integration_tests/proof/long_run.py

proof-breaks: $(READY)
	$(BIN)/pytest -v -raP integration_tests/proof/breaks.py

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfmt --check --quiet macros models tests
	$(BIN)/footfall generate --check

format: $(READY)
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	$(BIN)/sqlfmt --quiet macros models tests

generate: $(READY)
	$(BIN)/footfall generate

$(READY): pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt --editable .
	touch $@

$(WAREHOUSES)/ready: requirements-warehouses.txt
	$(PYTHON) -m venv $(WAREHOUSES)
	$(WAREHOUSES)/bin/pip install --quiet --requirement requirements-warehouses.txt
	touch $@
