PYTHON ?= python3
BIN := .venv/bin
# Material prints a notice of its end of support on every build; docs/authors/publishing.md covers it.
export NO_MKDOCS_2_WARNING := 1
# Where `make pandoc` puts one, if the system can give none.
export PATH := $(CURDIR)/.venv/pandoc/bin:$(PATH)
# What the browser runs is traced and bundled at install time, so a change to it needs a reinstall.
PREPARED := $(shell find rules_src macros/runtime/stand-ins -name '*.py') \
	$(shell find $(addprefix macros/rulepress_macros/browser/,scripts search styles) -type f) \
	$(wildcard macros/runtime/*.*)

.PHONY: serve site test tour lint bench browser pandoc

serve: .venv/installed
	$(BIN)/rulepress serve

site: .venv/installed
	$(BIN)/rulepress build --strict

# worksteal keeps a file's tests together, so that what they share is built once.
test: lint browser pandoc
	$(BIN)/pytest -n 2 --dist worksteal

# Firefox and WebKit. Selenium is told to fetch nothing, since the drivers are installed first.
tour: .venv/tools
	$(BIN)/python -m tests.support.other_browsers
	SE_OFFLINE=true $(BIN)/pytest tests/browser/tour.py

lint: .venv/tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --explicit-package-bases macros/runtime/stand-ins
	$(BIN)/deno lint
	$(BIN)/deno fmt --check
	$(BIN)/deno task check

bench: browser pandoc
	$(BIN)/python -m tests.benchmarks $(ONLY)

browser: .venv/tools
	$(BIN)/python -m tests.support.chromium

pandoc: .venv/tools
	$(BIN)/python -m tests.support.pandoc

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt $(PREPARED) | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/tools: pyproject.toml constraints.txt deno.lock | .venv/installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	$(BIN)/deno install --frozen
	touch $@
