PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
PINS := pyproject.toml constraints.txt

.PHONY: run test check generate wheel-test party-test image-test soak bench bench-growth bench-arena bench-bots pins

run: .venv/run.stamp
	$(BIN)/throwdown serve $(ARGS)

# The page's tests need jsdom and axe-core from npm, and skip without them.
# Tests start hundreds of processes, and with no bytecode each would compile the source again.
test: export PYTHONDONTWRITEBYTECODE :=
test: .venv/dev.stamp $(if $(shell command -v npm),node_modules/.stamp)
	$(BIN)/pytest --numprocesses auto --dist worksteal $(ARGS)

check: .venv/dev.stamp node_modules/.stamp bench/server/node_modules/.stamp
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/basedpyright
	$(BIN)/lint-imports
	$(BIN)/python tools/generate.py --check
	$(BIN)/python tools/check_page.py
	$(BIN)/python tools/check_languages.py
	npm run --silent check

generate: .venv/dev.stamp
	$(BIN)/python tools/generate.py

wheel-test: .venv/dev.stamp
	.ci/wheel-test

party-test: .venv/dev.stamp
	$(BIN)/pytest tests/browser/party_evening.py --timeout 900 $(ARGS)

bench: .venv/bench.stamp bench/server/node_modules/.stamp
	node bench/server/compare.js $(ARGS)

bench-growth: .venv/bench.stamp bench/server/node_modules/.stamp
	node bench/server/growth.js $(ARGS)

bench-arena: .venv/kaggle.stamp
	$(BIN)/python bench/arena/speed.py $(ARGS)

# Its own dependencies are those of all Kaggle's games. This game needs two of them.
.venv/kaggle.stamp: .venv/run.stamp
	$(INSTALL) jsonschema requests
	$(INSTALL) --no-deps kaggle-environments==1.33.2
	@touch $@

bench-bots: .venv/bench.stamp
	$(BIN)/python bench/bots/roshambo.py champion greenberg
	$(BIN)/python bench/bots/insiders.py
	$(BIN)/python bench/bots/speed.py
	$(if $(PEOPLE),$(BIN)/python bench/bots/people.py $(PEOPLE))

bench/server/node_modules/.stamp: bench/server/package-lock.json
	npm ci --prefix bench/server --silent --no-audit --no-fund
	@touch $@

# With CI set, a missing program fails these two instead of skipping their tests.
image-test: .venv/dev.stamp
	CI=1 $(BIN)/pytest tests/hosting/image.py --timeout 1800 --capture no $(ARGS)

soak: .venv/dev.stamp
	CI=1 SOAK=1 $(BIN)/pytest --timeout 1800 --capture no --verbose $(ARGS) \
		tests/hosting/test_faults.py tests/hosting/test_unruly_clients.py tests/hosting/full_lobby.py \
		tests/hosting/test_cluster.py tests/hosting/test_bystanders.py tests/server/test_simulation.py \
		tests/hosting/test_proxies.py::test_a_quiet_socket_outlives_the_proxys_timeout

pins:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-annotate --no-header --quiet --upgrade --output-file constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Throwdown needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/run.stamp: $(PINS) | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

.venv/%.stamp: $(PINS) | $(BIN)/python
	$(INSTALL) --editable '.[$*]'
	@touch $@

node_modules/.stamp: package-lock.json
	npm ci --silent --no-audit --no-fund
	@touch $@
