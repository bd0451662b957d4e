# Needs only Python 3.11 or newer; `make lint` also needs Node.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: play test lint format bench screenshots pin clean

play: $(VENV)/.play
	@$(BIN)/pasyans play $(ARGS)

test: $(VENV)/.dev
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 $(ARGS)

lint: $(VENV)/.dev node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx biome ci --error-on-warnings
	npx tsc

format: $(VENV)/.dev node_modules/.package-lock.json
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	npx biome check --write

bench: $(VENV)/.dev
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/python -m bench $(ARGS)

screenshots: $(VENV)/.dev
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/python -m docs.screenshots

# Needs uv.
pin:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml -o requirements/play.txt
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml --group dev -c requirements/play.txt -o requirements/dev.txt

clean:
	rm -rf $(VENV) node_modules dist

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || \
		{ echo "Pasyans needs Python 3.11 or newer. Install it, or name it: make PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || \
		{ echo "This Python cannot make an environment. On Debian or Ubuntu: sudo apt install python3-venv"; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(VENV)/.%: requirements/%.txt pyproject.toml | $(BIN)/pip
	@echo "Installing into $(VENV); this happens once."
	@$(BIN)/pip install --quiet --disable-pip-version-check --requirement $< --editable .
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
