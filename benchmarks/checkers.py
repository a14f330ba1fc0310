"""How long `check --types` takes, beside one run of the checker itself."""

from __future__ import annotations

import os
import shutil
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
    tsc = str(modules / ".bin/tsc")
    addition = "export function halve{0}(value: number) {{\n  return value / {0};\n}}\n"
    yield from _rows(made, script, "internal/util/noop.ts", addition, [tsc], [])
    python = _read(Path(package.__file__).parent, "*.py", "editgate/") | {
        "old.py": 'OLD: int = ""\n'
    }
    addition = "\n\ndef halve{0}(value: int) -> float:\n    return value / {0}\n"
    edited = "editgate/replay.py"
    mypy, configured = [str(BIN / "mypy"), "."], python | {"mypy.ini": "[mypy]\n"}
    yield from _rows(made, configured, edited, addition, mypy, [f"--cache-dir={os.devnull}"])
    yield from _rows(made, python, edited, addition, [str(BIN / "ty"), "check"], [])


def _read(folder: Path, pattern: str, prefix: str) -> dict[str, str]:
    paths = folder.rglob(pattern)
    return {prefix + p.relative_to(folder).as_posix(): p.read_text(encoding="utf-8") for p in paths}


def _rows(
    made: Fixtures,
    files: Files,
    path: str,
    addition: str,
    checker: Sequence[str],
    uncached: Sequence[str],
) -> Iterator[Row]:
    name = Path(checker[0]).name
    folder = made.repository(f"types-{name}", files, {})
    numbers, cache = count(1), folder.parent / f"cache-{name}"

    def edit_anew() -> None:
        """Otherwise a checker's own cache would have nothing to do."""
        (folder / path).write_text(files[path] + addition.format(next(numbers)), encoding="utf-8")
        git(folder, "add", path)
        shutil.rmtree(cache, ignore_errors=True)

    search = {"PATH": os.pathsep.join([str(Path(checker[0]).parent), os.environ["PATH"]])}
    check = editgate(folder, "check", "--types", "--strict").words
    status = 2 if name == "tsc" else 1
    warm, cold, itself, itself_cold = medians(
        [
            Command(check, folder, variables=search),
            Command(check, folder, variables=search | {"XDG_CACHE_HOME": str(cache)}),
            Command(checker, folder, status),
            Command([*checker, *uncached], folder, status),
        ],
        3,
        edit_anew,
    )
    yield timed("`--types`, the side before cached", warm, f"`{name}`", itself, 1.3)
    yield timed("`--types`, nothing cached", cold, f"`{name}`", itself_cold, 2.3)
