PYTHON ?= python3
VENV ?= .venv
BASE ?= main
BIN := $(abspath $(VENV))/bin
export PATH := $(BIN):$(PATH)

.PHONY: demo test test-agents pins docs globals go-api dotnet-api kotlin-api php-api node-builtins fuzz bench regression syntax sound

$(VENV)/ready: pyproject.toml pins/python.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint pins/python.txt --editable '.[dev]'
	touch $@

demo: $(VENV)/ready
	$(BIN)/python examples/demo.py

test: $(VENV)/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m compileall -q editgate
	$(BIN)/pytest -q -n auto

# The namespace has only loopback, so an agent can reach nothing but the scripted model.
test-agents: $(VENV)/ready
	$(PYTHON) tools/pins.py agents
	unshare --map-root-user --net $(BIN)/python -m tests.live -q -n 2 $(ARGS)

pins:
	$(PYTHON) tools/pins.py --renew

docs: $(VENV)/ready
	$(BIN)/python docs/generate.py

globals:
	npm install --silent --no-save --ignore-scripts --prefix .tools/globals globals typescript@5 @types/node
	NODE_PATH=.tools/globals/node_modules node tools/globals.cjs > .tools/globals/globals.txt
	mv .tools/globals/globals.txt editgate/languages/javascript/

kotlin-api: $(VENV)/ready
	$(BIN)/python tools/kotlin_api.py "$(KOTLIN_HOME)" > $(VENV)/standard.txt
	mv $(VENV)/standard.txt editgate/languages/kotlin/

php-api: $(VENV)/ready
	php tools/php_api.php > $(VENV)/standard.txt
	mv $(VENV)/standard.txt editgate/languages/php/

dotnet-api: $(VENV)/ready
	$(BIN)/python tools/dotnet_api.py "$(DOTNET_ROOT)" > $(VENV)/standard.txt
	mv $(VENV)/standard.txt editgate/languages/csharp/

go-api: $(VENV)/ready
	$(BIN)/python tools/go_api.py "$$(go env GOROOT)" > $(VENV)/standard.txt
	mv $(VENV)/standard.txt editgate/languages/go/

# NODES lists the Node programs to ask. Include the newest release.
node-builtins:
	npm install --silent --no-save --ignore-scripts --prefix .tools/builtins typescript@5 \
	  $(foreach major,12 14 16 18 20 22 24 26,node$(major)@npm:@types/node@$(major))
	NODE_PATH=.tools/builtins/node_modules node tools/builtins.cjs $(or $(NODES),node) > .tools/builtins/builtins.txt
	mv .tools/builtins/builtins.txt editgate/languages/javascript/

fuzz: $(VENV)/ready
	$(BIN)/python -m tests.fuzz

# Packages that ship their TypeScript sources, and tsc.
.tools/typescript/ready: Makefile
	npm install --silent --no-save --ignore-scripts --legacy-peer-deps --prefix $(@D) zod@4.1.5 @tanstack/query-core@5.108.9 @trpc/server@11.5.0 rxjs@7.8.2 typescript@7.1.2
	touch $@

bench: $(VENV)/ready .tools/typescript/ready
	@$(BIN)/python -m benchmarks.speed $(if $(CLONES),--clones $(CLONES)) $(ARGS)

regression: $(VENV)/ready .tools/typescript/ready
	@$(BIN)/python -m benchmarks.regression $(BASE)

# The two judges, and the packages that they judge. Nothing in those is installed or run.
.tools/syntax/ready: benchmarks/javascript_packages.txt
	npm install --silent --no-save --ignore-scripts --prefix $(@D) typescript@5.9.3 esbuild@0.28.2
	rm -rf $(@D)/packages && mkdir $(@D)/packages
	cd $(@D)/packages && npm pack --silent $$(cat $(abspath $<)) >/dev/null
	for archive in $(@D)/packages/*.tgz; do \
	  mkdir $${archive%.tgz} && tar -xzf $$archive -C $${archive%.tgz} && rm $$archive || exit; \
	done
	touch $@

syntax: $(VENV)/ready .tools/syntax/ready
	@$(BIN)/python -m benchmarks.javascript_syntax .tools/syntax/packages/* $(CHECKOUTS)

sound: $(VENV)/ready
	@$(BIN)/python -m benchmarks.sound $(ARGS)
