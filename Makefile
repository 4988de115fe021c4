PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
INSTALLED_DEV := .venv/.installed-dev

.PHONY: run test lint bench pictures

run: $(INSTALLED)
	$(BIN)/python -m ui.launcher $(ARGS)

test: $(INSTALLED_DEV)
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

lint: $(INSTALLED_DEV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(INSTALLED_DEV)
	$(BIN)/python -m benchmarks $(ARGS)

pictures: $(INSTALLED_DEV)
	$(BIN)/python -m scripts.pictures $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

$(INSTALLED): requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

$(INSTALLED_DEV): requirements.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@ $(INSTALLED)
