# shellcheck shell=bash
# What the Makefile's set-up and the appliance's installer share.

export PIP_DISABLE_PIP_VERSION_CHECK=1
# These drive the hardware, and must match the system's libcamera and kernel, so apt supplies them.
# shellcheck disable=SC2034
PI_PACKAGES=(python3-picamera2 python3-gpiozero python3-lgpio python3-rpi-lgpio)

fail() {
    echo "edgesign: $*" >&2
    exit 1
}

check_settings() {
    [[ -f $1 ]] || fail "There is no settings file '$1'."
    ! grep -q "^# The teacher's settings" "$1" ||
        fail "$1 has the teacher's password, which reads every result. Desks take desk.toml."
}

is_pi_os() {
    [[ -e /etc/rpi-issue ]]
}

# Installs the named Debian packages that are missing. Asks for sudo only if there are some.
install_packages() {
    local name missing=() sudo=()
    for name in "$@"; do
        # Trixie renamed many libraries to NAMEt64.
        [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$name" "${name}t64" 2>/dev/null) == *ii* ]] ||
            missing+=("$name")
    done
    ((${#missing[@]})) || return 0
    command -v apt-get >/dev/null || return 1
    echo "Installing system packages: ${missing[*]}" >&2
    ((EUID == 0)) || sudo=(sudo)
    local apt=("${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    # One unreachable source fails the update, yet the others may serve.
    "${apt[@]}" update || true
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

# make_venv PYTHON FOLDER [VENV-OPTION]. Its pip then never replaces a numpy that it inherits:
# apt's picamera2 is compiled against that one, and fails to import with another.
make_venv() {
    local python=$1 venv=$2 numpy
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        fail "Python 3.11 or later is needed, and $python is not that. Set PYTHON to one."
    "$python" -c 'import ensurepip' 2>/dev/null || install_packages python3-venv ||
        fail "Python's venv module is missing. Install python3-venv."
    "$python" -m venv "${@:3}" "$venv"
    : >"$venv/constraints.txt"
    if [[ ${3-} == --system-site-packages ]] &&
        numpy=$("$python" -sP -c 'import numpy; print(numpy.__version__)' 2>/dev/null); then
        echo "numpy==$numpy" >"$venv/constraints.txt"
    fi
}

# pip_install VENV ARGUMENT...
pip_install() {
    "$1/bin/python" -m pip install --prefer-binary --constraint "$1/constraints.txt" "${@:2}"
}
