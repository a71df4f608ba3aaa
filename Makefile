PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: lab test reach lint notebooks screenshots examples same bench soak setup

# Open the notebooks. DIR names the working folder, and ARGS takes --port or --no-browser.
lab: $(VENV)/.has-kit
	$(BIN)/pbgames lab $(if $(DIR),"$(DIR)") $(ARGS)

test: lint
	$(BIN)/pytest -n 2 --dist worksteal tests --ignore tests/browser
	$(BIN)/pytest -n 2 --dist loadscope --nbval --nbval-current-env notebooks
	$(BIN)/pytest -n 2 --dist worksteal tests/browser

# Firefox, Notebook 7 and axe-core. It needs firefox, geckodriver and npm on the PATH.
reach: $(VENV)/.has-reach
	npm install --silent --no-save --no-package-lock --prefix $(VENV) axe-core@4
	$(BIN)/pytest tests/reach/*.py

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

# Run the notebooks again, and store their text outputs.
notebooks: setup
	$(BIN)/python scripts/refresh_notebooks.py

# Run the browser tests, keeping their screenshots.
screenshots: setup
	PBGAMES_SCREENSHOTS=screenshots $(BIN)/pytest tests/browser

# Find the moment that shows each rule. Run it after a change that alters how a game plays.
examples: setup
	$(BIN)/python -m tests.find_examples $(GAME)

# Whether the working tree plays just as a commit did. Or: make same GAME=meepleship BASE=HEAD~3
same: setup
	$(BIN)/python -m tests.recordings.compare $(GAME) $(if $(BASE),--base $(BASE))

bench: $(VENV)/.has-bench
	$(BIN)/python -m tests.benchmarks.speed

# Random games under the conformance checks, 10,000 of each. Or: make soak GAME=meepleship GAMES=500
soak: setup
	$(BIN)/python -m tests.soak $(GAME) $(if $(GAMES),--games $(GAMES))

setup: $(VENV)/.has-dev

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"pbgames needs Python 3.11 or later. Name one, as in: make lab PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

$(VENV)/.has-kit: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

# Compiling every module of every library takes longer than compiling those that are imported.
$(VENV)/.has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --no-compile --editable ".[$*]"
	@touch $@ $(VENV)/.has-kit
