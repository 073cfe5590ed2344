PYTHON ?= python3
DIST ?= dist
BIN := .venv/bin
INSTALLED := .venv/installed
# Without bytecode, each of the hundreds of processes that the tests start would compile the package.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile
UPSTREAMS := tests/upstreams/node_modules/installed
COMPILED_SOURCES := $(shell find rust web build_backend systemd launchd windows \( -name node_modules -o -path rust/fuzz \) -prune -o -type f -print)

.PHONY: build demo run testable test test-long lint generate bench conformance constraints dist

build: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt Cargo.toml Cargo.lock $(COMPILED_SOURCES)
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev]'
	touch $@

demo: build
	$(BIN)/mousecatd demo

run: build
	$(BIN)/mousecatd serve

$(UPSTREAMS): tests/upstreams/package-lock.json
	npm ci --prefix tests/upstreams --ignore-scripts --no-audit --no-fund --silent
	touch $@

testable: build $(UPSTREAMS)
	$(BIN)/python tests/support/browser.py

test: testable
	cargo test --locked --quiet --package mousecat-media
	$(PYTEST) -m "not long"

test-long: testable
	$(PYTEST) -m long

lint: build
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 python
	$(BIN)/mypy --platform darwin python
	$(BIN)/lint-imports --no-cache
	cargo fmt --check
	cargo fmt --check --manifest-path rust/fuzz/Cargo.toml
	cargo clippy --locked --quiet --all-targets -- --deny warnings
	cargo clippy --locked --quiet --manifest-path rust/fuzz/Cargo.toml -- --deny warnings
	npm --prefix web run --silent check

# The page's types and the reference pages, from the models that the daemon runs on.
generate: build
	$(BIN)/python scripts/wire_schema.py | npm --prefix web run --silent generate
	$(BIN)/python scripts/reference.py docs

bench: build
	$(BIN)/python tests/support/browser.py
	$(BIN)/python -m bench

# The wheel is built from the source archive, which proves that complete.
dist: build
	CARGO_TARGET_DIR="$(CURDIR)/target" $(BIN)/python -m build --quiet --outdir $(DIST)

conformance: build
	$(BIN)/python scripts/conformance.py

constraints: build
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt
