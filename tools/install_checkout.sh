#!/usr/bin/env bash
# The Makefile's set-up: install_checkout.sh REQUIREMENT SYSTEM-PACKAGE...
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/install_common.sh

requirement=$1 packages=("${@:2}") python=${PYTHON:-python3} inherit=()
if is_pi_os; then
    packages+=("${PI_PACKAGES[@]}")
    [[ $python != python3 ]] || python=/usr/bin/python3
    requirement="${requirement%]},pi]"
fi
install_packages "${packages[@]}" ||
    echo "Going on without system packages. Speech and some tests need: ${packages[*]}" >&2

if "$python" -c 'import importlib.util as u, sys; sys.exit(not u.find_spec("picamera2"))'; then
    inherit=(--system-site-packages)
fi
make_venv "$python" .venv ${inherit[@]+"${inherit[@]}"}
echo "Installing Python packages into .venv" >&2
pip_install .venv --quiet --editable "$requirement"
.venv/bin/edgesign setup
