# `make run` and `make test` do all their own set-up, in .venv.
PYTHON ?= python3
BIN := .venv/bin
RUN_PACKAGES := alsa-utils espeak-ng fonts-dejavu-core libfreenect0.5
TEST_PACKAGES := $(RUN_PACKAGES) chromium chromium-driver ffmpeg mosquitto openssl
TEST_PACKAGES += pocketsphinx-testdata systemd udev
HAS_CAMERA := from edgesign.capture.discovery import find_camera; raise SystemExit(not find_camera())

.PHONY: run test lint clean

run: .venv/ready-to-run
	@if $(BIN)/python -c '$(HAS_CAMERA)'; then $(BIN)/edgesign run; \
	else echo "No camera was found, so here is the demo." >&2; $(BIN)/edgesign demo; fi

test: .venv/ready-to-test
	$(BIN)/python -m pytest

lint: .venv/ready-to-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

clean:
	rm -rf .venv build dist *.egg-info

.venv/ready-to-run: setup.cfg Makefile
	PYTHON='$(PYTHON)' bash tools/install_checkout.sh '.[captions]' $(RUN_PACKAGES)
	@touch $@

.venv/ready-to-test: setup.cfg Makefile
	PYTHON='$(PYTHON)' bash tools/install_checkout.sh '.[test]' $(TEST_PACKAGES)
	@# Off the import path: the tests only check their calls against its signatures.
	$(BIN)/pip install -q --disable-pip-version-check --no-deps -U -t .venv/signatures picamera2
	@touch .venv/ready-to-run $@
