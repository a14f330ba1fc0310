"""How long `check --types` takes, beside one run of the checker itself."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

import editgate as package
from benchmarks.fixtures import Files, Fixtures, git
from benchmarks.measure import BIN, Command, editgate, medians
from benchmarks.rows import Row, timed

_TSCONFIG = """{"compilerOptions": {"strict": true, "noEmit": true, "skipLibCheck": true, "types": [],
"target": "es2022", "module": "preserve", "lib": ["es2022", "dom"]}}"""


def types(made: Fixtures) -> Iterator[Row]:
    """Each project has an old error, so that the side before the change is needed."""
    modules = (made.typescript_packages / "node_modules").resolve()
    script = _read(modules / "rxjs/src", "*.ts", "") | {
        "tsconfig.json": _TSCONFIG,
        "old.ts": 'export const old: number = "";\n',
    }
    addition = "export function halve{0}(value: number) {{\n  return value / {0};\n}}\n"
    yield from _rows(made, script, "internal/util/noop.ts", addition, [made.tsc])
    python = _read(Path(package.__file__).parent, "*.py", "editgate/") | {
        "old.py": 'OLD: int = ""\n'
    }
    addition = "\n\ndef halve{0}(value: int) -> float:\n    return value / {0}\n"
    yield from _rows(made, python, "editgate/replay.py", addition, [str(BIN / "ty"), "check"])


def _read(folder: Path, pattern: str, prefix: str) -> dict[str, str]:
    paths = folder.rglob(pattern)
    return {prefix + p.relative_to(folder).as_posix(): p.read_text(encoding="utf-8") for p in paths}


def _rows(
    made: Fixtures,
    files: Files,
    path: str,
    addition: str,
    checker: Sequence[str],
) -> Iterator[Row]:
    name = Path(checker[0]).name
    folder = made.repository(f"types-{name}", files, {})
    numbers = count(1)

    def edit_anew() -> None:
        """Otherwise the side after the change would be cached too."""
        (folder / path).write_text(files[path] + addition.format(next(numbers)), encoding="utf-8")
        git(folder, "add", path)

    search = {"PATH": os.pathsep.join([str(Path(checker[0]).parent), os.environ["PATH"]])}
    check = editgate(folder, "check", "--types", "--strict").words
    commands = [Command(check, folder, variables=search, is_cold=cold) for cold in (False, True)]
    checker_alone = Command(checker, folder, None, failure="(?m)^error TS")
    commands.append(checker_alone)
    if name == "tsc":
        record = ["--incremental", "--tsBuildInfoFile", str(folder / ".git" / "tsbuildinfo")]
        commands.append(Command([*checker, *record], folder, None, failure="(?m)^error TS"))
    warm, cold, itself, *incremental = medians(commands, made.at_most(5), edit_anew)
    yield timed("`--types`, the side before cached", warm, f"`{name}`", itself, 1.3)
    yield timed("The same, cold", cold, f"`{name}`", itself, 2.3)
    for own in incremental:
        yield timed("`--types`, a second sound edit", warm, f"`{name} --incremental`", own, 1.3)
