PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

export DBT_SEND_ANONYMOUS_USAGE_STATS := false
export DO_NOT_TRACK := 1

.PHONY: demo test lint format generate proof proof-breaks

demo: $(READY)
	$(BIN)/footfall demo

test: $(READY)
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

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
