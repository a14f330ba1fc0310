"""Where each body of code comes from. Nothing in it is built, imported or run."""

from __future__ import annotations

import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tools import pins

_HERE = Path(__file__).parent


class Corpus(NamedTuple):
    group: str
    name: str
    version: str
    unpack: Callable[[Path], object]
    """Writes its files into an empty folder."""


def corpora() -> Iterator[Corpus]:
    versions = {pin.folder: pin.version for pin in pins.read_pins()}
    yield Corpus("cpython", "cpython", versions["python"], _cpython)
    for line in (_HERE / "python_packages.txt").read_text(encoding="utf-8").split():
        name, _, version = line.partition("==")
        yield Corpus("pypi", name, version, partial(_wheel, line))
    yield Corpus("go", "go", versions["go"], partial(_copy, "go", "go/src"))
    yield Corpus("jdk", "jdk", versions["jdk"], _java_base)
    library = "lib/rustlib/src/rust/library"
    yield Corpus("rust", "rust", versions["std"], partial(_copy, "std", library))
    for line in (_HERE.parent / "javascript_packages.txt").read_text(encoding="utf-8").split():
        name, _, version = line.rpartition("@")
        yield Corpus("npm", name, version, partial(_tarball, line))


def _installed(folder: str, pattern: str) -> Path:
    pins.install(folder)
    return next((pins.ROOT / ".tools" / folder).glob(pattern))


def _copy(folder: str, pattern: str, into: Path) -> None:
    shutil.copytree(_installed(folder, pattern), into, dirs_exist_ok=True)


def _cpython(into: Path) -> None:
    library = _installed("python", "lib/python3.*/os.py").parent
    left_out = shutil.ignore_patterns("__pycache__", "site-packages")
    shutil.copytree(library, into, ignore=left_out, dirs_exist_ok=True)


def _java_base(into: Path) -> None:
    with zipfile.ZipFile(_installed("jdk", "lib/jvm/lib/src.zip")) as archive:
        archive.extractall(into, [n for n in archive.namelist() if n.startswith("java.base/")])


def _wheel(requirement: str, into: Path) -> None:
    options = "--quiet --disable-pip-version-check --no-deps --no-compile --only-binary :all:"
    command = [sys.executable, "-m", "pip", "install", *options.split(), "--target", str(into)]
    subprocess.run([*command, requirement], check=True)


def _tarball(package: str, into: Path) -> None:
    packed = (
        into / pins.output("npm", "pack", "--silent", "--pack-destination", into, package).strip()
    )
    with tarfile.open(packed) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            # Each lies in one folder, usually `package`.
            file = into / member.name.partition("/")[2]
            if file.resolve().is_relative_to(into.resolve()) and (
                data := archive.extractfile(member)
            ):
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(data.read())
    packed.unlink()
