#!/usr/bin/env bash
# Makes this computer start edgesign at power-on. Run it again to upgrade.
set -euo pipefail
umask 022
checkout=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=tools/install_common.sh
source "$checkout/tools/install_common.sh"

usage() {
    cat <<END
Usage: sudo tools/install.sh [--from PATH] [--settings FILE] [--pack FILE] [--root DIR] [--uninstall]

  --from PATH      take the networks from this wheel or folder, not from the internet
  --settings FILE  use these settings, such as a classroom's desk.toml; the old ones are kept
  --pack FILE      add the taught signs of this pack
  --root DIR       a trial: write under DIR, install no system packages and start nothing
  --uninstall      remove the program; keep /etc/edgesign and /var/lib/edgesign
END
}

root='' given_settings='' pack='' networks=() action=install_edgesign
while (($#)); do
    case $1 in
    --from)
        [[ -e ${2-} ]] || fail "--from needs a wheel or a folder, and there is no '${2-}'."
        networks=(--from "$2") && shift
        ;;
    --settings)
        check_settings "${2:?--settings needs a file}"
        given_settings=$2 && shift
        ;;
    --pack)
        [[ -f ${2-} ]] || fail "--pack needs a file, and there is no '${2-}'."
        pack=$2 && shift
        ;;
    --root)
        root=$(realpath -m -- "${2:?--root needs a folder}")
        shift
        ;;
    --uninstall) action=uninstall_edgesign ;;
    -h | --help) usage && exit ;;
    *) usage >&2 && fail "There is no option $1." ;;
    esac
    shift
done

prefix=$root/opt/edgesign
venv=$prefix/venv
settings=$root/etc/edgesign/edgesign.toml
unit=$root/etc/systemd/system/edgesign.service
# The files put outside the prefix, so that an upgrade or an uninstall finds each one.
manifest=$prefix/installed-files

install_edgesign() {
    [[ -n $root ]] || install_system_packages
    install_program
    install_files
    systemd-sysusers --root="${root:-/}" edgesign.conf
    # It leaves these readable by root alone, which would stop a second trial without sudo.
    ((EUID == 0)) || chmod u+rw "$root"/etc/*shadow
    guard_settings
    systemctl --root="${root:-/}" --quiet enable edgesign.service
    if is_booted; then
        udevadm control --reload && udevadm trigger
        systemctl daemon-reload
        systemctl restart --no-block edgesign.service
    fi
    [[ -z $pack ]] || import_pack
    echo "Installed. Settings are in $settings. Check each part with: edgesign doctor"
}

uninstall_edgesign() {
    if [[ -e $unit ]]; then
        if is_booted; then systemctl stop edgesign.service; fi
        systemctl --root="${root:-/}" --quiet disable edgesign.service
    fi
    remove_files
    rm -rf "$venv" "$prefix/models"
    [[ ! -d $prefix ]] || rmdir --ignore-fail-on-non-empty "$prefix"
    if is_booted; then systemctl daemon-reload; fi
    echo "Removed. Kept: $root/etc/edgesign, $root/var/lib/edgesign and the user who owns it."
}

is_booted() {
    [[ -z $root && -d /run/systemd/system ]] && ! systemd-detect-virt --quiet --chroot
}

install_system_packages() {
    local packages=(python3-venv alsa-utils espeak-ng fonts-dejavu-core libfreenect0.5 polkitd)
    if is_pi_os; then packages+=("${PI_PACKAGES[@]}"); fi
    if command -v dpkg >/dev/null && [[ $(dpkg --print-architecture) == armhf ]]; then
        fail "This system is 32-bit. Install the 64-bit Raspberry Pi OS."
    fi
    install_packages "${packages[@]}" ||
        fail "Could not install ${packages[*]} with apt. Connect to the internet and try again."
}

install_program() {
    # On Trixie /tmp is in memory, of which a Pi Zero has too little for pip.
    scratch=$(mktemp -d -p "${TMPDIR:-/var/tmp}" edgesign.XXXXXX)
    trap 'rm -rf "$scratch"' EXIT
    export TMPDIR=$scratch PIP_NO_CACHE_DIR=1
    # Built from a copy, so that root leaves nothing in the checkout and stale builds stay out.
    mkdir "$scratch/source"
    cp -r "$checkout"/{setup.cfg,pyproject.toml,README.md,LICENSE,edgesign,models} "$scratch/source"
    [[ ! -x $venv/bin/python ]] || fetch_networks_first
    make_venv "${PYTHON:-/usr/bin/python3}" "$venv" --system-site-packages
    # pip builds and downloads all that it needs before it replaces anything.
    pip_install "$venv" "$scratch/source[captions,pi]" ||
        fail "pip could not install edgesign. Connect to the internet and try again."
    EDGESIGN_MODELS=$prefix/models "$venv/bin/edgesign" setup "${networks[@]}"
}

# A new release may need more networks. Where they cannot be had, the old one must go on working.
fetch_networks_first() {
    EDGESIGN_MODELS=$prefix/models "$venv/bin/python" -B - "$scratch/source" "${networks[@]}" <<'END' ||
import pathlib, sys
sys.path[0] = sys.argv[1]
try:
    from edgesign.errors import ModelError
    from edgesign.networks import store
except ImportError:  # as after a change of Python; setup fetches them once pip has run
    sys.exit()
try:
    store.fetch(*map(pathlib.Path, sys.argv[3:]))
except ModelError as error:
    sys.exit(f"edgesign: {error}")
END
        fail "Nothing was upgraded. Connect to the internet, or give --from the mediapipe wheel."
}

install_files() {
    local rules
    remove_files
    put /etc/systemd/system/edgesign.service <"$checkout/systemd/edgesign.service"
    for rules in "$checkout"/systemd/*.rules; do
        if grep -q 'polkit\.addRule' "$rules"; then
            put "/etc/polkit-1/rules.d/${rules##*/}" <"$rules"
        else
            put "/etc/udev/rules.d/${rules##*/}" <"$rules"
        fi
    done
    accounts | put /etc/sysusers.d/edgesign.conf
    # The kernel's own driver would claim a Kinect before libfreenect could.
    echo 'blacklist gspca_kinect' | put /etc/modprobe.d/edgesign.conf
    put /usr/local/bin/edgesign 755 <<END
#!/bin/sh
export EDGESIGN_MODELS="\${EDGESIGN_MODELS:-$prefix/models}"
# So that "sudo -u edgesign edgesign" works on the service's own signs and learners.
if [ "\$(id -un)" = edgesign ]; then
    export EDGESIGN_HOME="\${EDGESIGN_HOME:-$root/var/lib/edgesign}"
fi
exec "$venv/bin/edgesign" "\$@"
END
    put /etc/edgesign/edgesign.toml.example <"$checkout/systemd/edgesign.toml"
    if [[ -n $given_settings ]] && ! cmp -s "$given_settings" "$settings"; then
        install -m 600 --backup=numbered -- "$given_settings" "$settings"
    fi
    [[ -e $settings ]] || cp "$settings.example" "$settings"
}

# A classroom's password is for the service alone, in the settings and in their backups.
guard_settings() {
    local file
    for file in "$settings" "$settings".~*~; do
        if grep -qsE '^[^#]*password"?\s*=' "$file"; then
            chmod 640 "$file"
            [[ -n $root ]] || chgrp edgesign "$file"
        elif [[ -n $given_settings && $file == "$settings" ]]; then
            chmod 644 "$file"
        fi
    done
}

# As the service's user, who must own what it writes and may be unable to read the original.
import_pack() {
    local state=$root/var/lib/edgesign copy=$scratch/signs.pack as_service=()
    install -d -m 700 "$state"
    install -m 644 -- "$pack" "$copy"
    if [[ -z $root ]]; then
        chown edgesign: "$state" "$scratch"
        as_service=(runuser -u edgesign --)
    fi
    "${as_service[@]}" env EDGESIGN_HOME="$state" "$root/usr/local/bin/edgesign" pack import "$copy" ||
        fail "All but the pack is installed. Try: sudo -u edgesign edgesign pack import FILE"
}

# The groups open the devices. One that is missing is made, since the udev rules name them.
accounts() {
    echo 'u edgesign - "edgesign service" /var/lib/edgesign'
    printf 'm edgesign %s\n' video audio dialout plugdev gpio i2c
}

# put PATH [MODE], from standard input
put() {
    echo "$1" >>"$manifest"
    mkdir -p "$(dirname "$root$1")"
    cat >"$root$1"
    chmod "${2:-644}" "$root$1"
}

remove_files() {
    local path
    [[ -e $manifest ]] || return 0
    while read -r path; do rm -f "$root$path"; done <"$manifest"
    rm "$manifest"
}

[[ -n $root ]] || ((EUID == 0)) || fail "Run this with sudo."
command -v systemctl >/dev/null || fail "This needs systemd. Without it, use: make run"
"$action"
