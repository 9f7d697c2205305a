PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
READY := $(VENV)/.ready

.PHONY: run test quick lint bench bundle install

run: install
	$(BIN)/python main.py

quick: TIER := -m quick
test quick: install
	@$(BIN)/python -m huellitas_desktop.ui.shell.libraries
	$(BIN)/python -m pytest --numprocesses auto --dist loadfile $(TIER) $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: install
	$(PYTHON) -m venv build/rivals
	build/rivals/bin/python -m pip install --quiet --requirement tests/benchmarks/rivals.txt
	$(BIN)/python -m tests.benchmarks --rivals build/rivals/bin/python $(ARGS)

bundle:
	$(PYTHON) -m venv build/bundler
	build/bundler/bin/python -m pip install --quiet --constraint packaging/constraints.txt '.[bundle,ocr]'
	build/bundler/bin/python -m PyInstaller --noconfirm --log-level WARN packaging/huellitas.spec

install: $(READY)

$(READY): pyproject.toml packaging/constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint packaging/constraints.txt --editable '.[dev,ocr]'
	@touch $@
