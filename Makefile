PYTHON ?= python3
VENV ?= .venv
BASE ?= main
BIN := $(abspath $(VENV))/bin
export PATH := $(BIN):$(PATH)

.PHONY: demo test docs globals fuzz bench regression

$(VENV)/ready: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@

demo: $(VENV)/ready
	$(BIN)/python examples/demo.py

test: $(VENV)/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n auto

docs: $(VENV)/ready
	$(BIN)/python docs/generate.py

globals:
	npm install --silent --no-save --ignore-scripts --prefix .tools/globals globals typescript@5 @types/node
	NODE_PATH=.tools/globals/node_modules node tools/globals.cjs > .tools/globals/globals.txt
	mv .tools/globals/globals.txt editgate/languages/javascript/

fuzz: $(VENV)/ready
	$(BIN)/python -m tests.fuzz

# Packages that ship their TypeScript sources.
.tools/typescript/ready:
	npm install --silent --no-save --ignore-scripts --legacy-peer-deps --prefix $(@D) zod@4.1.5 @tanstack/query-core@5.108.9 @trpc/server@11.5.0 rxjs@7.8.2
	touch $@

bench: $(VENV)/ready .tools/typescript/ready
	@$(BIN)/python -m benchmarks.speed

regression: $(VENV)/ready .tools/typescript/ready
	@$(BIN)/python -m benchmarks.regression $(BASE)
