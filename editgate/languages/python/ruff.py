"""Runs ruff as a parser: isolated from every configuration, on many texts at once."""

from __future__ import annotations

import json
import os
import re
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from editgate import limits
from editgate.errors import Unverifiable
from editgate.model.source import Source
from editgate.records import NamedTuple
from editgate.system.cores import own_cores
from editgate.system.programs import (
    Stalled,
    Wait,
    environment_without,
    find_ruff,
    scratch_folder,
    start_limited,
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


class RuffDiagnostic(NamedTuple):
    code: str
    """The rule's code, or `""` for a syntax error."""
    message: str
    line: int
    column: int


Collect = Callable[[], list[list[RuffDiagnostic]]]


def run(sources: Sequence[Source], minor: int) -> list[list[RuffDiagnostic] | Unverifiable]:
    """One file can abort ruff, so a batch that fails is split until that file is alone."""
    try:
        return list(_run(sources, minor))
    except Unverifiable as error:
        if len(sources) == 1 or isinstance(error, Stalled):
            return [error] * len(sources)
        half = len(sources) // 2
        return run(sources[:half], minor) + run(sources[half:], minor)


@contextmanager
def start(sources: Sequence[Source], minor: int) -> Iterator[Collect]:
    """Runs ruff beside this process. Any failure raises `Unverifiable` for all of the texts."""
    minor = max(OLDEST, min(minor, NEWEST))
    with _process(sources, minor) as wait:
        yield lambda: _read(wait(), sources, minor)


def _run(sources: Sequence[Source], minor: int) -> list[list[RuffDiagnostic]]:
    with start(sources, minor) as collect:
        return collect()


def _read(
    done: subprocess.CompletedProcess[bytes], sources: Sequence[Source], minor: int
) -> list[list[RuffDiagnostic]]:
    if done.returncode == 2 and b"--target-version" in done.stderr and minor > OLDEST:
        return _run(sources, minor - 1)  # This ruff is older than that Python.
    try:
        records = json.loads(done.stdout)
    except ValueError:
        raise Unverifiable("ruff crashed on it") from None
    if done.returncode not in (0, 1) or b"panicked" in done.stderr:
        raise Unverifiable("ruff crashed on it")
    found: list[list[RuffDiagnostic]] = [[] for _ in sources]
    for record in records:
        index = int(os.path.basename(record["filename"])[1:].partition(".")[0])
        code = record["code"] if re.fullmatch(r"[A-Z]+\d+", record["code"] or "") else ""
        message = record["message"]
        found[index].append(
            RuffDiagnostic(code, message, record["location"]["row"], record["location"]["column"])
        )
    return found


@contextmanager
def _process(sources: Sequence[Source], minor: int) -> Iterator[Wait]:
    program = find_ruff()
    if program is None:
        raise Unverifiable("ruff is not installed; reinstall editgate")
    options = ["--isolated", "--no-cache", "--ignore-noqa", "--output-format=json"]
    rules = ",".join((*NAME_CODES, *COMPILER_CODES, "F811", "F601"))
    names = [f"m{n}.py{'i' * source.path.endswith('.pyi')}" for n, source in enumerate(sources)]
    size = sum(len(source.text) for source in sources)
    command = [program, "check", *options, f"--select={rules}", f"--target-version=py3{minor}"]
    env, seconds = environment_without("RUFF_"), 2 * limits.parse_seconds(size)
    env = {**env, "RAYON_NUM_THREADS": str(own_cores())}
    with ExitStack() as held:
        try:
            folder = held.enter_context(scratch_folder(size))
            for name, source in zip(names, sources, strict=True):
                data = source.text.encode(errors="replace")
                # With no size given, each file is asked whether it is a terminal.
                with open(f"{folder}/{name}", "wb", buffering=4096) as file:
                    file.write(data)
            wait = held.enter_context(
                start_limited([*command, *names], cwd=folder, env=env, seconds=seconds)
            )
        except OSError as error:
            raise Unverifiable(f"ruff could not be run: {error.strerror}") from None
        yield wait
