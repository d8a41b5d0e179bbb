"""Reads a clip on emulated Pi processors: python -m tools.arm64 CLIP TEXT [--work DIR].

Installs the wheel in arm64 roots of Debian Bookworm and Trixie, beside their own numpy, then runs
`edgesign setup` and `edgesign read` under qemu. Needs mmdebstrap and qemu-user-static, but
neither binfmt nor a chroot. Emulated timings say nothing about a Pi.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from edgesign.networks import store
from tools.wheel import build_wheel

CPUS = {"cortex-a53": "0xd03", "cortex-a72": "0xd08"}
"""The Zero 2 W's and the Pi 4's, with their part numbers."""
_QEMU = "qemu-aarch64-static"
_DESCRIBE = (
    "import cv2, numpy; from edgesign.networks.interpreter import Interpreter as I; "
    "print('numpy', numpy.__version__, 'OpenCV', cv2.__version__, I.__module__.split('.')[0])"
)


@dataclass(frozen=True)
class System:
    release: str
    python: str
    glibc_minor: int


BOOKWORM, TRIXIE = System("bookworm", "3.11", 36), System("trixie", "3.13", 41)


class Root:
    """An unpacked arm64 system, in which programs run under qemu."""

    def __init__(self, system: System, work: Path) -> None:
        self.system, self.folder = system, work / system.release
        self.models = self.folder / "opt/models"
        self.site = self.folder / "opt/site"
        if not (self.folder / "unpacked").exists():
            self._unpack()

    def install(self, *requirements: str) -> None:
        """Resolve against the system's numpy, as the installer does, and leave that one in use."""
        found = next(self.folder.glob("usr/lib/python3/dist-packages/numpy-*-info"))
        glibcs = range(17, self.system.glibc_minor + 1)
        tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in glibcs)]
        command = [sys.executable, "-m", "pip", "install", "--quiet", "--only-binary=:all:"]
        command += [f"--target={self.site}", f"--python-version={self.system.python}"]
        command += [f"--platform={tag}_aarch64" for tag in tags]
        command += ["--no-compile", "--no-warn-conflicts", "--disable-pip-version-check"]
        shutil.rmtree(self.site, ignore_errors=True)
        numpy = found.stem.replace("-", "==")
        subprocess.run([*command, numpy, *requirements], check=True)
        self.remove("numpy*")

    def remove(self, pattern: str) -> None:
        for folder in self.site.glob(pattern):
            shutil.rmtree(folder)

    def python(self, cpu: str, *arguments: str | Path) -> str:
        self._describe_processor(cpu)
        libraries = self.folder / "usr/lib/aarch64-linux-gnu"
        variables = {
            "PYTHONPATH": self.site,
            "LD_LIBRARY_PATH": f"{libraries}/blas:{libraries}/lapack",
            "EDGESIGN_MODELS": self.models,
            "EDGESIGN_HOME": self.folder / "opt/home",
        }
        command = [_QEMU, "-L", str(self.folder), "-cpu", cpu]
        for name, value in variables.items():
            command += ["-E", f"{name}={value}"]
        command += [str(self.folder / f"usr/bin/python{self.system.python}"), "-sP"]
        done = subprocess.run([*command, *arguments], capture_output=True, text=True, check=False)
        if done.returncode:
            where = f"{self.system.release} on {cpu}"
            raise SystemExit(f"{where} ended with status {done.returncode}:\n{done.stderr}")
        return done.stdout.strip()

    def _unpack(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        command = ["mmdebstrap", "--quiet", "--variant=extract", "--arch=arm64"]
        command += ["--skip=check/qemu", "--include=python3,python3-numpy,libstdc++6"]
        subprocess.run([*command, self.system.release, self.folder], check=True)
        if not (self.folder / "lib").exists():
            (self.folder / "lib").symlink_to("usr/lib")
        (self.folder / "unpacked").touch()

    def _describe_processor(self, cpu: str) -> None:
        """LiteRT reads this file, and crashes on the host's x86 one."""
        entry = (
            "Features\t: fp asimd evtstrm crc32 cpuid\nCPU implementer\t: 0x41\n"
            f"CPU architecture: 8\nCPU variant\t: 0x0\nCPU part\t: {CPUS[cpu]}\nCPU revision\t: 3\n"
        )
        cores = (f"processor\t: {core}\n{entry}\n" for core in range(os.cpu_count() or 1))
        (self.folder / "proc").mkdir(exist_ok=True)
        (self.folder / "proc/cpuinfo").write_text("".join(cores))


def reads(root: Root, cpu: str, clip: Path, text: str) -> bool:
    result = json.loads(root.python(cpu, "-m", "edgesign", "read", "--json", clip))
    right = result["text"] == text
    print(
        f"{root.system.release:9}{cpu:11}{root.python(cpu, '-c', _DESCRIBE)}: "
        f"{result['text']!r} at {result['confidence']:.3f}, {'right' if right else 'WRONG'}",
        flush=True,
    )
    return right


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clip", type=Path, help="a short video of fingerspelling")
    parser.add_argument("text", help="what it spells")
    parser.add_argument("--work", type=Path, default=Path(".cache/arm64"), help="for the roots")
    args = parser.parse_args()
    if not (shutil.which(_QEMU) and shutil.which("mmdebstrap")):
        raise SystemExit("Run `sudo apt install mmdebstrap qemu-user-static` first.")
    work, clip = args.work.resolve(), args.clip.resolve(strict=True)
    wheel, originals = str(build_wheel(work / "wheel")), store.fetch()
    results = []
    for system in (BOOKWORM, TRIXIE):
        root = Root(system, work)
        root.install(wheel)
        for cpu in CPUS:
            shutil.rmtree(root.models, ignore_errors=True)
            root.python(cpu, "-m", "edgesign", "setup", "--from", originals)
            results.append(reads(root, cpu, clip, args.text))
        if system is BOOKWORM:  # tflite-runtime has no wheel for a later Python.
            root.install(wheel, "tflite-runtime==2.14.0")
            root.remove("ai_edge_*")
            results += [reads(root, cpu, clip, args.text) for cpu in CPUS]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
