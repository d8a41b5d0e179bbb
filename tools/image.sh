#!/usr/bin/env bash
# Adds edgesign to a checkout of pi-gen, whose build.sh then makes a card image.
#
# UNTRIED: pi-gen has never been run with this stage, and no image has been booted.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=tools/install_common.sh
source "$checkout/tools/install_common.sh"

(($# >= 1 && $# <= 3)) || fail "Usage: tools/image.sh PI-GEN-CHECKOUT [SETTINGS.toml [PACK]]"
[[ -f $1/build.sh && -d $1/stage2 ]] || fail "$1 is not a checkout of pi-gen."
(($# < 2)) || check_settings "$2"
(($# < 3)) || [[ -f $3 ]] || fail "There is no pack $3."
stage=$1/stage-edgesign
step=$stage/00-install

rm -rf "$stage"
mkdir -p "$step/source"
cp -r "$checkout"/{setup.cfg,pyproject.toml,README.md,LICENSE,edgesign,models,systemd,tools} \
    "$step/source"
cp "${2-$checkout/systemd/edgesign.toml}" "$step/edgesign.toml"
(($# < 3)) || cp "$3" "$step/source/signs.pack"

cat >"$stage/prerun.sh" <<'END'
#!/bin/bash -e
[ -d "$ROOTFS_DIR" ] || copy_previous
END

cat >"$step/00-run.sh" <<'END'
#!/bin/bash -e
# The source stays in the image: its installer is also the uninstaller.
mkdir -p "$ROOTFS_DIR/usr/local/src/edgesign"
cp -r source/. "$ROOTFS_DIR/usr/local/src/edgesign"
install -D -m 644 edgesign.toml "$ROOTFS_DIR/etc/edgesign/edgesign.toml"
END

cat >"$step/01-run-chroot.sh" <<'END'
set -e
cd /usr/local/src/edgesign
if [ -e signs.pack ]; then set -- --pack signs.pack; fi
bash tools/install.sh "$@" </dev/null
# Logs stay in memory, which spares the card.
mkdir -p /etc/systemd/journald.conf.d
printf '[Journal]\nStorage=volatile\n' >/etc/systemd/journald.conf.d/edgesign.conf
# Turns on I2C, for the displays.
raspi-config nonint do_i2c 0
END

chmod +x "$stage/prerun.sh" "$step/00-run.sh"
echo 'IMG_SUFFIX=""' >"$stage/EXPORT_IMAGE"
touch "$1/stage2/SKIP_IMAGES"
cat >"$1/edgesign.config" <<'END'
IMG_NAME=edgesign
TARGET_HOSTNAME=edgesign
STAGE_LIST="stage0 stage1 stage2 stage-edgesign"
END
echo "Now run, in $1: sudo ./build.sh -c edgesign.config"
