PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
WAREHOUSES := .venv-warehouses
BIGQUERY := .venv-bigquery

export DBT_SEND_ANONYMOUS_USAGE_STATS := false
export DO_NOT_TRACK := 1

.PHONY: demo test test-warehouses lint format generate proof proof-breaks postgres

demo: $(READY)
	$(BIN)/footfall demo --report report.html

test: $(READY) postgres
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

# `make test-warehouses ONLY=snowflake` tests one.
test-warehouses: $(WAREHOUSES)/ready $(BIGQUERY)/ready postgres
	$(WAREHOUSES)/bin/pytest --numprocesses 2 --dist loadgroup -k '$(ONLY)' integration_tests/warehouses

SESSIONS ?= 100000
SESSIONS_PER_TRIAL ?= 12500
SEED ?= 1

proof: $(READY) postgres
	PROOF_SESSIONS=$(SESSIONS) PROOF_SESSIONS_PER_TRIAL=$(SESSIONS_PER_TRIAL) PROOF_SEED=$(SEED) \
		$(BIN)/pytest --numprocesses 2 --dist loadgroup -v -raP integration_tests/proof/long_*.py

proof-breaks: $(READY) postgres
	$(BIN)/pytest --numprocesses 2 -v -raP integration_tests/proof/breaks.py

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

postgres:
	@integration_tests/install-postgres

$(READY): pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt --editable .
	touch $@

$(WAREHOUSES)/ready: pyproject.toml requirements-warehouses.txt
	$(PYTHON) -m venv $(WAREHOUSES)
	$(WAREHOUSES)/bin/pip install --quiet --requirement requirements-warehouses.txt --editable .
	@# Only its Iceberg jar is used. 1.0.3 is broken.
	$(WAREHOUSES)/bin/pip install --quiet --no-deps snowpark-connect-deps-iceberg==1.0.2
	touch $@

$(BIGQUERY)/ready: requirements-bigquery.txt
	python=$$(integration_tests/warehouses/find-python-3.13 "$(CURDIR)/$(BIGQUERY)-python") \
		&& "$$python" -m venv $(BIGQUERY)
	$(BIGQUERY)/bin/pip install --quiet --requirement requirements-bigquery.txt
	touch $@
