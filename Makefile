# Needs only Python 3.11 to 3.14 and make (`stubs` also needs npm). Everything is installed into .venv and .tools.

PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$name -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null && echo $$name && break; done)
VENV = $(or $(PYTHON),$(error Regulars needs Python 3.11 to 3.14: make PYTHON=/path/to/python)) -m venv
BIN = .venv/bin
INSTALL = $(BIN)/python -m pip install --disable-pip-version-check --quiet --constraint requirements.lock

# The stubs load on the generator's protobuf and later, so the generator is old and kept apart.
GENERATOR = .tools/generator/bin
PROTOC = PATH="$(GENERATOR):$$PATH" $(GENERATOR)/python -m grpc_tools.protoc -Iprotos protos/regulars/v1/*.proto \
	--python_out=$(1) --grpc_python_out=$(1) --mypy_out=quiet:$(1) --mypy_grpc_out=quiet:$(1)
OPENAPI = service/regulars_service/api/http/openapi.json
DESCRIBE = $(GENERATOR)/python -m grpc_tools.protoc -Iprotos protos/regulars/v1/*.proto \
	--include_source_info --descriptor_set_out=.tools/protos.binpb \
	&& PYTHONPATH=service $(GENERATOR)/python -m regulars_service.api.http.openapi .tools/protos.binpb

.PHONY: run test test-quality lint stubs check-stubs lock bench faults train dev

run: .venv/.runtime
	@exec $(BIN)/regulars serve

# Most tests wait for a server, so two run side by side.
test: dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

# Checks the manual's figures for the trained models. Run it when you change one, or its rules.
test-quality: dev
	$(BIN)/pytest --numprocesses 2 -m quality $(ARGS)

lint: dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: dev
	$(BIN)/python -m tests.bench $(if $(DATA),--data "$(DATA)") $(ARGS)

faults: dev
	$(BIN)/python -m tests.faults $(ARGS)

# Rebuilds the reader from its data. It takes one to two hours on two cores.
train: .venv/.runtime
	$(INSTALL) torch==2.13.0
	$(BIN)/python -m regulars_training $(ARGS)

stubs: .tools/generator/.installed
	rm -f clients/python/regulars/v1/*_pb2*
	$(call PROTOC,clients/python)
	$(DESCRIBE) > $(OPENAPI)
	npm --prefix clients/typescript ci --no-audit --no-fund
	npm --prefix clients/typescript run generate

check-stubs: .tools/generator/.installed
	rm -rf .tools/stubs && mkdir .tools/stubs
	$(call PROTOC,.tools/stubs)
	diff -r -x __init__.py -x __pycache__ .tools/stubs/regulars/v1 clients/python/regulars/v1 \
		|| { echo 'The stubs are stale: run `make stubs`.'; exit 1; }
	$(DESCRIBE) | diff - $(OPENAPI) || { echo 'The OpenAPI description is stale: run `make stubs`.'; exit 1; }
	cd clients/python && for stub in regulars/v1/*_grpc.py; do \
		../../$(GENERATOR)/python -c "import regulars.v1.$$(basename $$stub .py)" || exit; done

# Keeps the locked versions that still fit. `make lock ARGS=--upgrade` takes the newest.
lock: $(BIN)/python
	$(BIN)/python -m pip install --disable-pip-version-check --quiet uv
	$(BIN)/uv pip compile pyproject.toml --quiet --all-extras --universal --python-version 3.11 \
		--no-annotate --custom-compile-command 'make lock' --output-file requirements.lock $(ARGS)

dev: .venv/.dev

$(BIN)/python:
	@$(VENV) .venv || { rm -rf .venv; exit 1; }

.venv/.runtime: pyproject.toml requirements.lock | $(BIN)/python
	@echo 'Installing Regulars into .venv. The first time takes a minute or two.'
	@$(INSTALL) --editable .
	@touch $@

.venv/.dev: pyproject.toml requirements.lock | $(BIN)/python
	@echo 'Installing Regulars, its test tools, Pipecat and LiveKit into .venv.'
	@$(INSTALL) --editable '.[dev,pipecat,livekit]'
	@# It asks for an older pydantic than Pipecat does, and the tests need only its types.
	@$(INSTALL) --no-deps vapi-server-sdk==3.0.0
	@touch $@ .venv/.runtime

.tools/generator/.installed: Makefile
	$(VENV) .tools/generator
	$(GENERATOR)/python -m pip install --disable-pip-version-check --quiet \
		grpcio-tools==1.71.2 mypy-protobuf==3.7.0 protobuf==5.29.6
	@touch $@
