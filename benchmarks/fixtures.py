"""The repositories that are measured: clones, and staged changes made from real files."""

from __future__ import annotations

import os
import re
import sysconfig
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path

from benchmarks.history import find_clone
from benchmarks.measure import Command
from editgate import check_texts

Files = Mapping[str, str]
_PEER = """repos:
- repo: local
  hooks:
  - {id: check-ast, name: check-ast, entry: check-ast, language: system, types: [python]}
"""
_ADDED = {
    ".py": "\nimport os\n\n\ndef joined_{0}(value):\n    return os.path.join(value, '{0}')\n",
    ".ts": "\nexport function halve_{0}(value: number): number {{\n  return value / 2;\n}}\n",
}


def edited(path: str, text: str, number: int = 0) -> str:
    """Adds a function, and in Python an import that it uses. No two files gain the same one."""
    return text + _ADDED[Path(path).suffix].format(f"{Path(path).stem}_{number}")


class NoClones(Exception):
    """A row needs a public repository, and no folder of clones was given."""


@dataclass
class Fixtures:
    top: Path
    typescript_packages: Path
    clones: Path | None = None
    repositories: Sequence[str] = ()
    """Those to measure in place of the usual ones."""
    limit: int | None = None
    """The most rounds or commits that any row may use."""
    _made: dict[str, Path] = field(default_factory=dict)

    def at_most(self, usual: int) -> int:
        return min(usual, self.limit or usual)

    @property
    def tsc(self) -> str:
        return str(self.typescript_packages.resolve() / "node_modules/.bin/tsc")

    def clone(self, repository: str, *, bare: bool = True) -> Path:
        """Returns a new clone, with no files, of a folder or of OWNER/NAME among the clones."""
        source = Path(repository)
        if not source.is_dir():
            if self.clones is None:
                raise NoClones
            source = find_clone(self.clones, repository)
        folder = Path(tempfile.mkdtemp(dir=self.top))
        kind = "--bare" if bare else "--no-checkout"
        git(folder, "clone", "-q", "--shared", kind, str(source.resolve()), ".")
        return folder

    @cached_property
    def all_python(self) -> list[str]:
        """The standard library and the installed packages, those nearest to 300 lines first."""
        folders = {Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib")}
        paths = (
            p
            for f in sorted(folders)
            for p in sorted(f.rglob("*.py"))
            if not re.search("test|lib2to3|ziglang", str(p.relative_to(f)))
        )
        return _nearest_to_300_lines(paths)

    @cached_property
    def typescript(self) -> list[str]:
        paths = (
            p
            for p in sorted(self.typescript_packages.glob("**/src/**/*.ts"))
            if not re.search(r"\.(?:d|test)\.ts$", p.name)
        )
        texts = _sound(_nearest_to_300_lines(paths)[:120], ".ts")
        if len(texts) < 3:
            raise SystemExit(
                f"{self.typescript_packages} holds no TypeScript sources; run `make bench`"
            )
        return texts

    def python_change(self, count: int, name: str = "") -> Path:
        texts = _sound(self.all_python[: count + count // 10 + 5], ".py")
        return self._change(name or f"python-{count}", texts, count, ".py")

    def typescript_change(self, count: int) -> Path:
        return self._change(f"typescript-{count}", self.typescript, count, ".ts")

    def _change(self, name: str, texts: list[str], count: int, suffix: str) -> Path:
        files = {f"p{n // 100}/m{n}{suffix}": t for n, t in enumerate(islice(cycle(texts), count))}
        return self.repository(name, files, {p: edited(p, t) for p, t in files.items()})

    def among_50_000_files(self) -> Path:
        is_new = "large" not in self._made
        folder = self.python_change(3, "large")
        if is_new:
            git(folder, "stash", "-q")
            blob = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"  # The empty file.
            git(folder, "hash-object", "-w", "--stdin")
            rows = "".join(
                f"100644 {blob}\td{n // 1000}/e{n // 50}/f{n}.py\n" for n in range(50_000)
            )
            git(folder, "update-index", "--index-info", stdin=rows)
            git(folder, "commit", "-qm", "Grow")
            git(folder, "checkout", "stash", "--", "p0")
        return folder

    def removed_function(self) -> Path:
        """It is the size of Django, which has about 2,800 Python files and 19 MB of them."""
        texts = islice(cycle(self.all_python[::2]), 2800)
        files = {f"shop/p{n // 40}/m{n}.py": text for n, text in enumerate(texts)}
        for path in list(files)[:2500:50]:
            files[path] += "\nfrom shop.util import shared_helper\n"
        util = {"shop/__init__.py": "", "shop/util.py": "def shared_helper():\n    return 1\n"}
        return self.repository("django-sized", files | util, {"shop/util.py": ""})

    def repository(self, name: str, before: Files, after: Files) -> Path:
        if name not in self._made:
            folder = self._made[name] = self.top / name
            folder.mkdir()
            git(folder, "init", "-q")
            _stage(folder, {".pre-commit-config.yaml": _PEER, **before})
            git(folder, "commit", "-qm", "Start")
            git(folder, "repack", "-adq", "--window=0")
            _stage(folder, after)
        return self._made[name]


def git(folder: Path, *arguments: str, stdin: str = "") -> str:
    identity = ("-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0")
    return Command(["git", *identity, *arguments], folder, stdin=stdin.encode())()


def _stage(folder: Path, files: Files) -> None:
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
        os.utime(
            folder / path, (1e9 + len(text), 1e9 + len(text))
        )  # So git need not read it again.
    git(folder, "add", "-A")


def _nearest_to_300_lines(paths: Iterable[Path]) -> list[str]:
    texts = dict.fromkeys(
        path.read_text(encoding="utf-8", errors="replace") for path in paths if path.is_file()
    )
    return sorted(texts, key=lambda text: abs(text.count("\n") - 300))


def _sound(texts: list[str], suffix: str) -> list[str]:
    """Without the files that are broken on purpose, or that the edit would break."""
    report = check_texts(
        (f"{n}{suffix}", text, edited(f"m{suffix}", text)) for n, text in enumerate(texts)
    )
    bad = {item.path for item in report.findings} | {item.path for item in report.unverified}
    return [text for n, text in enumerate(texts) if f"{n}{suffix}" not in bad]
