PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint test-js lint-js bench

run: .venv/app
	$(BIN)/streamlit run streamlit_app.py

# A test that needs a program which is missing is skipped, and listed at the end.
test: .venv/dev
	$(BIN)/pytest -n 2 --dist loadgroup

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Only these two need Node.
test-js: node_modules/.installed
	npm test

lint-js: node_modules/.installed
	npm run lint

# One part: make bench ONLY=library. With NIST's .dat files: make bench NIST=folder.
bench: .venv/dev
	$(BIN)/python -m benchmarks $(ONLY)
	$(if $(NIST),$(BIN)/python -m benchmarks.nist $(NIST))

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/app: requirements.txt | $(BIN)/pip
	$(BIN)/pip install -r requirements.txt
	touch $@

.venv/dev: requirements.txt requirements-dev.txt | $(BIN)/pip
	$(BIN)/pip install -r requirements-dev.txt
	touch $@ .venv/app

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
