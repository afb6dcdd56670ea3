PYTHON := python3
PORT := 8000
BIN := .venv/bin
ON_POSTGRES := tests/pool/test_revisions.py tests/queue/test_outages.py tests/queue/test_tasks.py \
	tests/commands/test_many_machines.py tests/queue/test_database_text.py tests/queue/test_dispatch.py \
	tests/queue/test_worker.py

ifeq ($(OS),Windows_NT)
PYTHON := python
BIN := .venv/Scripts
else ifeq ($(shell uname),Darwin)
# Homebrew's Pango is off the library path, and macOS drops this variable if it is only exported.
BIN := DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib:/usr/local/lib:/usr/lib $(BIN)
endif

# The tests start many processes, and each would compile Django and WeasyPrint again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help demo test test-on-postgres lint format environment

help:
	@echo "make demo     Start the app with an example candidate (PORT=$(PORT))"
	@echo "make test     Run every check and test"
	@echo "make lint     Run the checks alone: style, types, imports, migrations"
	@echo "make format   Fix what ruff can fix"

demo: environment
	@$(BIN)/python -m scripts.system_packages demo
	@HERMES_DATA_DIR=.demo HERMES_DATABASE_URL= $(BIN)/hermes-resume demo --port $(PORT)

test: environment
	@$(BIN)/python -m scripts.system_packages test
	@$(BIN)/python -m hermes_resume.commands._embedding
	@# Each of these keeps one core busy.
	@$(MAKE) --no-print-directory --jobs 2 --old-file environment lint test-on-postgres
	$(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder

test-on-postgres: environment
	$(BIN)/python -m tests.postgres $(ON_POSTGRES)

lint: environment
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings

format: environment
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

environment:
	@UV_PROJECT_ENVIRONMENT=.venv $(PYTHON) -m scripts.uv sync --locked
