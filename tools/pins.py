"""Installs the pinned programs of some folders in `.tools`, or with `--renew` updates every pin."""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
PROGRAMS = ROOT / "pins/programs.txt"


class Pin(NamedTuple):
    registry: str
    folder: str
    package: str
    releases: str
    version: str


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def read_pins() -> list[Pin]:
    lines = PROGRAMS.read_text().splitlines()
    return [Pin(*line.split()) for line in lines if not line.startswith("#")]


def install(folder: str) -> None:
    pins = [pin for pin in read_pins() if pin.folder == folder]
    prefix = ROOT / ".tools" / folder
    if pins[0].registry == "npm":
        specs = [f"{pin.package}@{pin.version}" for pin in pins]
        command = "npm install --silent --no-save --ignore-scripts --legacy-peer-deps"
    else:
        specs = [f"{pin.package}=={pin.version}" for pin in pins]
        command = "micromamba create --quiet --yes --channel conda-forge"
    installed = prefix / "pinned"
    if not installed.exists() or installed.read_text().split() != specs:
        output(*command.split(), "--prefix", prefix, *specs)
        installed.write_text("\n".join(specs))


def newest(pin: Pin) -> str:
    if pin.registry == "npm":
        spec = f"{pin.package}@{pin.releases}"
        found = json.loads(output("npm", "view", "--json", spec, "version"))
        return found if isinstance(found, str) else max(found, key=release_numbers)
    spec = f"{pin.package}={pin.releases}"
    answer = json.loads(output("micromamba", "search", "--json", "-c", "conda-forge", spec))
    return max((str(build["version"]) for build in answer["result"]["pkgs"]), key=release_numbers)


def release_numbers(version: str) -> list[int]:
    return [int(part) if part.isdigit() else -1 for part in version.split(".")]


def renew_programs() -> None:
    comments = [line for line in PROGRAMS.read_text().splitlines() if line.startswith("#")]
    pins = [pin._replace(version=newest(pin)) for pin in read_pins()]
    widths = [max(map(len, column)) for column in zip(*pins, strict=True)]
    rows = ["  ".join(map(str.ljust, pin, widths)).rstrip() for pin in pins]
    PROGRAMS.write_text("\n".join([*comments, *rows, ""]))


def renew_python() -> None:
    backend = tomllib.loads((ROOT / "pyproject.toml").read_text())["build-system"]["requires"]
    with tempfile.TemporaryDirectory() as folder:
        output(sys.executable, "-m", "venv", folder)
        pip = (f"{folder}/bin/python", "-m", "pip", "--disable-pip-version-check")
        output(*pip, "install", "--editable", f"{ROOT}[dev]", *backend)
        frozen = output(*pip, "freeze", "--exclude-editable")
    heading = (
        "# What the tests run with. `make pins` renews it. Users get pyproject.toml's ranges.\n"
    )
    (ROOT / "pins/python.txt").write_text(heading + frozen)


if __name__ == "__main__":
    if sys.argv[1:] == ["--renew"]:
        renew_python()
        renew_programs()
    else:
        for name in sys.argv[1:]:
            install(name)
