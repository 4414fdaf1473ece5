PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
PIN := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml

.PHONY: install demo check test lint format soak conformance bench generate import-schemas pins

install: $(INSTALLED)

$(INSTALLED): pyproject.toml requirements/dev.txt
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements/dev.txt uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --requirement requirements/dev.txt --editable .
	$(BIN)/python -m compileall -q operator
	touch $@

demo: install
	$(BIN)/clusterwright-sandbox demo

# The quick tier: the engine, the commands and every kind, with no API server.
check: lint
	$(BIN)/pytest tests --ignore tests/sandbox -m "not slow and not soak" --numprocesses 2 --dist worksteal --quiet

test: lint
	$(BIN)/pytest --numprocesses 3 --dist loadfile --quiet

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: install
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

# e2e goes first, as its long tests mostly wait.
soak: install
	e2e/install/debian-programs.sh $(BIN)
	$(BIN)/pytest -m soak --timeout 0 --numprocesses 3 --maxschedchunk 1 -o testpaths="e2e tests" -rfEs $(ARGS)

conformance: install
	$(BIN)/python -m e2e.conformance $(ARGS)

bench: install
	$(BIN)/python -m benchmarks $(ARGS)

generate: install
	$(BIN)/python -m crds.generator generate

import-schemas: install
	$(BIN)/python -m crds.generator import $(SOURCES)

pins:
	$(PIN) --extra sandbox --group dev --output-file requirements/dev.txt
	$(PIN) --constraint requirements/dev.txt --output-file requirements/runtime.txt
