"""Runs ruff as a parser: isolated from every configuration, on many texts at once."""

from __future__ import annotations

import json
import os
import re
import subprocess
from collections.abc import Sequence

from editgate import limits
from editgate.errors import Unverifiable
from editgate.model.source import Source
from editgate.records import NamedTuple
from editgate.system.programs import (
    Stalled,
    environment_without,
    find_ruff,
    run_limited,
    scratch_folder,
)

NAME_CODES = ("F821", "F822", "F823", "F405", "TC004")
# What CPython's compiler rejects and ruff's parser does not.
COMPILER_CODES = (
    "F404",
    "F406",
    "F407",
    "F622",
    "F701",
    "F702",
    "F704",
    "F706",
    "F707",
    "PLE0115",
    "PLE0117",
    "PLE0118",
    "PLE1142",
    "PLE1700",
)
OLDEST, NEWEST = 7, 15


class Diagnostic(NamedTuple):
    code: str
    """Empty for a syntax error."""
    message: str
    line: int
    column: int


class Hints(NamedTuple):
    """What the reader of a file's symbols is told."""

    diagnostics: list[Diagnostic]
    may_run_on_newer: bool


def run(sources: Sequence[Source], minor: int) -> list[list[Diagnostic] | Unverifiable]:
    """One file can abort ruff, so a batch that fails is split until that file is alone."""
    try:
        return list(_run(sources, max(OLDEST, min(minor, NEWEST))))
    except Unverifiable as error:
        if len(sources) == 1 or isinstance(error, Stalled):
            return [error] * len(sources)
        half = len(sources) // 2
        return run(sources[:half], minor) + run(sources[half:], minor)


def _run(sources: Sequence[Source], minor: int) -> list[list[Diagnostic]]:
    done = _call(sources, minor)
    if done.returncode == 2 and b"--target-version" in done.stderr and minor > OLDEST:
        return _run(sources, minor - 1)  # This ruff is older than that Python.
    try:
        records = json.loads(done.stdout)
    except ValueError:
        raise Unverifiable("ruff crashed on it") from None
    if done.returncode not in (0, 1) or b"panicked" in done.stderr:
        raise Unverifiable("ruff crashed on it")
    found: list[list[Diagnostic]] = [[] for _ in sources]
    for record in records:
        index = int(os.path.basename(record["filename"])[1:].partition(".")[0])
        code = record["code"] if re.fullmatch(r"[A-Z]+\d+", record["code"] or "") else ""
        message = record["message"]
        found[index].append(
            Diagnostic(code, message, record["location"]["row"], record["location"]["column"])
        )
    return found


def _call(sources: Sequence[Source], minor: int) -> subprocess.CompletedProcess[bytes]:
    program = find_ruff()
    if program is None:
        raise Unverifiable("ruff is not installed; reinstall editgate")
    options = ["--isolated", "--no-cache", "--ignore-noqa", "--output-format=json"]
    rules = ",".join((*NAME_CODES, *COMPILER_CODES, "F811", "F601"))
    names = [f"m{n}.py{'i' * source.path.endswith('.pyi')}" for n, source in enumerate(sources)]
    size = sum(len(source.text) for source in sources)
    try:
        with scratch_folder(size) as folder:
            for name, source in zip(names, sources, strict=True):
                with open(os.path.join(folder, name), "wb") as file:
                    file.write(source.text.encode(errors="replace"))
            return run_limited(
                [
                    program,
                    "check",
                    *options,
                    f"--select={rules}",
                    f"--target-version=py3{minor}",
                    *names,
                ],
                cwd=folder,
                env=environment_without("RUFF_"),
                seconds=2 * limits.parse_seconds(size),
            )
    except OSError as error:
        raise Unverifiable(f"ruff could not be run: {error.strerror}") from None
