"""Repositories with a staged change, made from real files."""

from __future__ import annotations

import os
import re
import sysconfig
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path

from benchmarks.measure import Command
from editgate import check_texts

Files = Mapping[str, str]
_PEER = """repos:
- repo: local
  hooks:
  - {id: check-ast, name: check-ast, entry: check-ast, language: system, types: [python]}
"""
_ADDED = {
    ".py": "\n\ndef halve_{0}(value):\n    return value / 2\n",
    ".ts": "\nexport function halve_{0}(value: number): number {{\n  return value / 2;\n}}\n",
}


def edited(path: str, text: str, hunks: int = 1) -> str:
    """Comments on some `return` lines, and adds a function. No two files gain the same one."""
    suffix = Path(path).suffix
    mark = "  # Checked." if suffix == ".py" else " // Checked."
    return re.sub(r"(?m)^ +return\b.*[\w);]$", rf"\g<0>{mark}", text, count=hunks) + _ADDED[
        suffix
    ].format(Path(path).stem)


class Fixtures:
    def __init__(self, top: Path, typescript: Path, clones: Path | None = None) -> None:
        self.clones = clones
        self._top = top
        self.typescript_packages = typescript
        self._made: dict[str, Path] = {}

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
    def python(self) -> list[str]:
        return _sound(self.all_python[:1100], ".py")[:1000]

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

    def python_change(self, count: int, name: str = "", **more: str) -> Path:
        files = {
            f"p{n // 100}/m{n}.py": text for n, text in enumerate(islice(cycle(self.python), count))
        }
        return self.repository(
            name or f"python-{count}",
            {**files, **more},
            {p: edited(p, t) for p, t in files.items()},
        )

    def python_change_read_whole(self, count: int) -> Path:
        """Each file gains an import and a use of it, which only the whole file can judge."""
        texts = islice(cycle(self.python), count)
        files = {f"p{n // 100}/m{n}.py": text for n, text in enumerate(texts)}
        added = "\nimport os\n\nSEPARATOR_NEW = os.sep\n"
        return self.repository(
            f"python-whole-{count}", files, {p: edited(p, t) + added for p, t in files.items()}
        )

    def typescript_change(self, count: int) -> Path:
        files = {
            f"p{n // 100}/m{n}.ts": text
            for n, text in enumerate(islice(cycle(self.typescript), count))
        }
        return self.repository(
            f"typescript-{count}", files, {p: edited(p, t) for p, t in files.items()}
        )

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

    def _django_sized(self) -> dict[str, str]:
        """Django has about 2,800 Python files and 19 MB of them."""
        return {
            f"shop/p{n // 40}/m{n}.py": text
            for n, text in enumerate(islice(cycle(self.all_python[::2]), 2800))
        }

    def renamed_method(self) -> Path:
        files = self._django_sized()
        for path in list(files)[:2400:80]:
            files[path] += "\nfrom shop.cart import Cart\n\nCart().add_item(1)\n"
        cart = "class Cart:\n    def add_item(self, item):\n        return item\n"
        before = files | {"shop/__init__.py": "", "shop/cart.py": cart}
        after = {"shop/cart.py": cart.replace("add_item", "store_item")}
        return self.repository("django-sized-method", before, after)

    def removed_function(self) -> Path:
        files = self._django_sized()
        for path in list(files)[:2500:50]:
            files[path] += "\nfrom shop.util import shared_helper\n"
        util = {"shop/__init__.py": "", "shop/util.py": "def shared_helper():\n    return 1\n"}
        return self.repository("django-sized", files | util, {"shop/util.py": ""})

    def repository(self, name: str, before: Files, after: Files) -> Path:
        if name not in self._made:
            folder = self._made[name] = self._top / name
            folder.mkdir()
            git(folder, "init", "-q")
            _stage(folder, {".pre-commit-config.yaml": _PEER, **before})
            git(folder, "commit", "-qm", "Start")
            git(folder, "repack", "-adq", "--window=0")
            _stage(folder, after)
        return self._made[name]


def git(folder: Path, *arguments: str, stdin: str = "") -> None:
    identity = ("-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0")
    Command(["git", *identity, *arguments], folder, stdin=stdin.encode())()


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
