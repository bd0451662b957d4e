# Needs only Python 3.11 or newer; `make lint` also needs Node, and actionlint or micromamba.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
ACTIONLINT_VERSION := 1.7.12
ACTIONLINT ?= $(or $(shell command -v actionlint),$(VENV)/actionlint-$(ACTIONLINT_VERSION)/bin/actionlint)

# An environment holds its own path, so one that came along when the clone was moved is made anew.
MOVED := $(shell [ ! -f $(VENV)/.home ] || [ "$$(cat $(VENV)/.home)" = "$$(pwd -P)" ] || echo moved)

# Without cached bytecode, every server that a test starts compiles its modules anew.
unexport PYTHONDONTWRITEBYTECODE
# Keeps the output of parallel steps apart. The make of macOS is too old for it.
MAKEFLAGS += $(if $(filter output-sync,$(.FEATURES)),--output-sync)

.PHONY: play test browsers lint format bench screenshots chromium postgres firefox-and-webkit compiled wasm pin clean moved

play: $(VENV)/.play
	@$(BIN)/pasyans play $(ARGS)

test: chromium
	@$(MAKE) --no-print-directory --silent --jobs=2 compiled > /dev/null
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal --unpainted $(ARGS)

browsers: firefox-and-webkit
	$(BIN)/pytest tests/other_browsers --numprocesses 2 --dist loadgroup $(ARGS)

lint: $(VENV)/.dev node_modules/.package-lock.json $(ACTIONLINT)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m lint.game_names
	npx biome ci --error-on-warnings
	npx tsc
	node lint/layers.js
	node --no-warnings lint/main.js
	$(ACTIONLINT) .github/workflows/*.yml

format: $(VENV)/.dev node_modules/.package-lock.json
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	npx biome check --write

bench: chromium
	$(BIN)/python -m bench $(ARGS)

screenshots: chromium
	$(BIN)/python -m docs.screenshots
	$(BIN)/python -m docs.preview

chromium: $(VENV)/.dev
	$(BIN)/python -m tests.browser.chromium

# After Chromium, as both may need the package manager's lock.
postgres: chromium
	$(BIN)/python -m tests.support.postgres

# Where PostgreSQL is wanted too, after it, for the same reason.
firefox-and-webkit: $(VENV)/.browsers $(filter postgres,$(MAKECMDGOALS))
	$(BIN)/python -m tests.other_browsers.install

# Into the tests' cache, so that their workers do not each compile both games.
compiled: compiled-harp compiled-fate

compiled-%: $(VENV)/.dev
	PASYANS_CACHE=.pytest_cache/solver $(BIN)/pasyans review $* 1 --seconds 0.01 --json

# After a change of the engine's source. docs/engine.md says what it needs.
wasm: $(VENV)/.dev
	$(BIN)/python -m pasyans.engine.wasm

pin: $(VENV)/.dev
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml -o requirements/play.txt
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml --group dev -c requirements/play.txt -o requirements/dev.txt
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate --group browsers -c requirements/dev.txt -o requirements/browsers.txt

clean:
	rm -rf $(VENV) node_modules dist

$(VENV)/.home: $(MOVED)
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || \
		{ echo "Pasyans needs Python 3.11 or newer. Install it, or name it: make PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || \
		{ echo "This Python cannot make an environment. On Debian or Ubuntu: sudo apt install python3-venv"; exit 1; }
	$(PYTHON) -m venv $(if $(MOVED),--clear) $(VENV)
	@pwd -P > $@

PIP_INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check

# As constraints, the pins ask for nothing that hatch_build.py leaves out.
$(VENV)/.play: requirements/play.txt pyproject.toml $(VENV)/.home
	@echo "Installing into $(VENV); this happens once."
	@$(PIP_INSTALL) --constraint $< --editable .
	@touch $@

# The install tests use uv too, and find its cache full.
$(VENV)/.dev: requirements/dev.txt pyproject.toml $(VENV)/.home
	@echo "Installing into $(VENV); this happens once."
	@$(PIP_INSTALL) --constraint $< uv
	@$(BIN)/uv pip install --quiet --python $(BIN)/python --requirement $< --editable .
	@touch $@

$(VENV)/.browsers: requirements/browsers.txt $(VENV)/.dev
	@$(BIN)/uv pip install --quiet --python $(BIN)/python --requirement $<
	@touch $@

$(VENV)/actionlint-%/bin/actionlint: | $(VENV)/.home
	@command -v micromamba >/dev/null || { echo "Install actionlint, or micromamba to fetch it from conda-forge."; exit 1; }
	micromamba create --quiet --yes --prefix "$$PWD/$(VENV)/actionlint-$*" --override-channels --channel conda-forge actionlint=$*

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
