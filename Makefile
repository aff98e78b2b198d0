# Needs only make and Python 3.11 or newer. To pick the Python: make run PYTHON=/path/to/python3
VENV ?= .venv
BIN := $(VENV)/bin
PYTHON ?= python3 python3.13 python3.12 python3.11 python3.14
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile
PARALLEL := --numprocesses auto --maxprocesses 4 --dist worksteal
DJLINT_VERSION := 1.54.9
DJLINT := $(VENV)/djlint-$(DJLINT_VERSION)/bin/djlint
TEMPLATES := templates tests/mailroom/templates

# Installing is quicker when only what is imported gets compiled, and Python must keep that.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run dev quick test test-postgres format check speed fuzz
.NOTPARALLEL:

run: $(VENV)/.run $(BIN)/rally
	@exec $(BIN)/rally serve $(if $(SHARE),--share '$(SHARE)')

# Its site is in .dev-site, whatever the shell says about a real one's data, broker or mail.
dev: $(VENV)/.dev
	@RALLY_DATA_DIR= DATABASE_URL= SECRET_KEY= REDIS_URL= RALLY_WEB_WORKERS= \
	  EMAIL_URL= IMAP_URL= RALLY_MAIL_PROVIDER= \
	  exec $(BIN)/python manage.py serve --dev $(if $(SHARE),--share '$(SHARE)')

quick: $(VENV)/.dev
	$(BIN)/python -m pytest $(PARALLEL) -m 'not slow' $(ARGS)

test: $(VENV)/.dev
	$(BIN)/python -m pytest $(PARALLEL) $(ARGS)

test-postgres: $(VENV)/.dev
	$(BIN)/python -m tests.on_postgres $(PARALLEL) $(ARGS)

format: $(VENV)/.dev $(DJLINT)
	$(BIN)/ruff check --fix
	$(BIN)/ruff format
	$(DJLINT) $(TEMPLATES) --reformat --quiet --warn

check: $(VENV)/.dev $(DJLINT)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(DJLINT) $(TEMPLATES) --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py check --settings tests.settings --fail-level WARNING
	$(BIN)/python manage.py makemigrations --settings tests.settings --check --dry-run

# Catanatron is under the GPL and only a yardstick, so it goes in a folder that is thrown away.
speed: $(VENV)/.run
	@folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT && \
	  $(INSTALL) --target "$$folder" catanatron==3.2.1 && \
	  PYTHONPATH="$$folder" $(BIN)/python -m tests.benchmarks.engine_speed $(ARGS)

# Schemathesis brings many packages that nothing else needs, so it too is thrown away.
fuzz: $(VENV)/.dev
	@folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT && \
	  $(INSTALL) --target "$$folder" schemathesis==4.32.5 && \
	  $(BIN)/python -m tests.security.fuzz_api "$$folder" $(ARGS)

$(VENV)/.run: requirements.txt | $(BIN)/pip
	@echo "Installing what the site needs into $(VENV) ..."
	@$(INSTALL) -r requirements.txt
	@touch $@

$(VENV)/.dev: requirements.txt requirements-dev.txt | $(BIN)/rally
	@echo "Installing the site and its test tools into $(VENV) ..."
	@$(INSTALL) -r requirements-dev.txt
	@touch $@ $(VENV)/.run

# djLint is under the GPL, so it gets an environment of its own and is only run as a program.
$(DJLINT): | $(BIN)/pip
	@$(BIN)/python -m venv --without-pip $(dir $(@D))
	@$(BIN)/python -m pip --python $(@D)/python install --quiet djlint==$(DJLINT_VERSION)

# The `rally` command, without the wait for a package build.
$(BIN)/rally: | $(BIN)/pip
	@printf '#!/bin/sh\nexec "%s" "%s" "$$@"\n' "$$(cd $(BIN) && pwd)/python" "$$PWD/manage.py" > $@
	@chmod +x $@

$(BIN)/pip:
	@for python in $(PYTHON); do \
	  if "$$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then \
	    "$$python" -m venv $(VENV) && exit; \
	    echo "Could not make $(VENV). On Debian or Ubuntu, install python3-venv first." >&2; \
	    exit 1; \
	  fi; \
	done; \
	found=$$($(firstword $(PYTHON)) --version 2>&1) || found=none; \
	echo "Rally Post needs Python 3.11 or newer, and found $$found." >&2; \
	echo "Install one, or name it: make $(MAKECMDGOALS) PYTHON=/path/to/python3" >&2; \
	exit 1
