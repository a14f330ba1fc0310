"""How fast `editgate check` is, beside its peers."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.fixtures import Fixtures, edited
from benchmarks.measure import BIN, Command, editgate, medians
from benchmarks.rows import Row, memory, timed
from editgate import languages
from editgate.syntax.brackets import residue

PRE_COMMIT = "pre-commit's `check-ast`"


def peer(folder: Path, program: str = "pre-commit") -> Command:
    return Command([str(BIN / program), "run", "check-ast"], folder)


def small(made: Fixtures) -> Iterator[Row]:
    folder, large = made.python_change(3), made.among_50_000_files()
    quiet = made.python_change(3, "no-journal", **{".editgate.toml": "journal = false\n"})
    loud = made.python_change(3, "journal", **{".editgate.toml": "journal = true\n"})
    diff = ["git", "diff-index", "--cached", "--raw", "-M", "HEAD"]
    checks = [editgate(f, "check") for f in (folder, made.typescript_change(3), large, quiet, loud)]
    others = [peer(folder), peer(folder, "prek"), Command(diff, folder), Command(diff, large)]
    ours, script, in_large, off, on, pre_commit, prek, diffs, large_diffs = medians(
        [*checks, *others], 41
    )
    yield timed("3 Python files", ours, PRE_COMMIT, pre_commit, 0.4)
    yield timed("3 Python files", ours, "prek's `check-ast`", prek)
    yield memory("3 Python files", checks[0].peak_mib(), 57)
    yield timed("3 TypeScript files", script, PRE_COMMIT, pre_commit, 0.6)
    yield timed(
        "3 files among 50,000, less git's diff",
        in_large - large_diffs,
        "the small repository",
        ours - diffs,
        1.5,
    )
    yield timed("3 Python files, journal on", on, "journal off", off, 1.05)


def large(made: Fixtures) -> Iterator[Row]:
    folder, scripts = made.python_change(1000), made.typescript_change(1000)
    ours, pre_commit, prek, script = medians(
        [editgate(folder, "check"), peer(folder), peer(folder, "prek"), editgate(scripts, "check")],
        5,
    )
    yield timed("1,000 Python files", ours, PRE_COMMIT, pre_commit, 0.7)
    yield timed("1,000 Python files", ours, "prek's `check-ast`", prek)
    whole = made.python_change_read_whole(1000)
    read_whole, its_peer = medians([editgate(whole, "check"), peer(whole)], 3)
    yield timed("1,000 Python files that each gain an import", read_whole, PRE_COMMIT, its_peer)
    python_bytes, script_bytes = (
        sum(p.stat().st_size for p in f.glob("p*/*")) for f in (folder, scripts)
    )
    yield timed(
        "1,000 TypeScript files",
        script,
        "Python, scaled to the same bytes",
        ours * script_bytes / python_bytes,
        3,
    )


def across_files(made: Fixtures) -> Iterator[Row]:
    function, method = (
        editgate(folder, "check", status=1)
        for folder in (made.removed_function(), made.renamed_method())
    )
    removal, rename, pre_commit = medians([function, method, peer(made.python_change(3))], 9)
    three_files = f"{PRE_COMMIT} on 3 files"
    removed = "A function that 50 of 2,800 files import is removed"
    renamed = "A method that 30 of 2,800 files call is renamed"
    yield timed(removed, removal, three_files, pre_commit, 3)
    yield timed(renamed, rename, three_files, pre_commit, 3)
    yield memory(renamed, method.peak_mib(), 150)


def linters(made: Fixtures) -> Iterator[Row]:
    folder = made.python_change(100)
    on, off = medians(
        [editgate(folder, "check", flag) for flag in ("--linters", "--no-linters")], 11
    )
    yield timed("100 Python files, ruff on", on, "linters off", off, 1.8)


def growth(made: Fixtures) -> Iterator[Row]:
    def one_file(name: str, functions: int, hunks: int) -> Command:
        text = "".join(
            f"def f{n}(a):\n    b = a + {n}\n    return b\n\n\n" for n in range(functions)
        )
        return editgate(
            made.repository(name, {"a.py": text}, {"a.py": edited("a.py", text, hunks)}), "check"
        )

    def undefined(count: int) -> Command:
        text = "".join(f"print(nope{n})\n" for n in range(count))
        return editgate(
            made.repository(f"findings-{count}", {"a.py": "A = 1\n"}, {"a.py": text}),
            "check",
            status=1,
        )

    pairs = {
        "10,000 files": [editgate(made.python_change(count), "check") for count in (1000, 10_000)],
        "A file of 250,000 lines": [
            one_file(f"size-{count}", count, 1) for count in (5000, 50_000)
        ],
        "20,000 hunks": [one_file(f"hunks-{count}", count, count) for count in (2000, 20_000)],
        "10,000 findings": [undefined(count) for count in (1000, 10_000)],
    }
    for name, pair in pairs.items():
        tenth, whole = medians(pair, 3)
        yield timed(name, whole, "a tenth of that", tenth, 12)
    yield memory("10,000 files", pairs["10,000 files"][1].peak_mib(), 286)


def scan(made: Fixtures) -> Iterator[Row]:
    import tree_sitter
    import tree_sitter_typescript

    def run(name: str, texts: list[str]) -> None:
        lexicon = languages.named(name).lexicon
        assert lexicon
        for text in texts:
            residue(lexicon.mask(text).code)

    parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_typescript.language_typescript()))
    encoded = [text.encode() for text in made.typescript]
    python, script, grammar = medians(
        [
            partial(run, "python", made.python),
            partial(run, "typescript", made.typescript),
            lambda: all(map(parser.parse, encoded)),
        ],
        5,
    )
    python_rate, script_rate = (
        sum(len(t.encode()) for t in texts) / 1e6 / time
        for texts, time in ((made.python, python), (made.typescript, script))
    )
    yield Row(
        "Delimiter scan, Python",
        f"{python_rate:.0f} MB/s",
        target="at least 20 MB/s",
        met=python_rate >= 20,
    )
    lead = grammar / script
    yield Row(
        "Delimiter scan, TypeScript",
        f"{script_rate:.0f} MB/s",
        f"tree-sitter, {script_rate / lead:.1f} MB/s",
        f"{lead:.1f}",
        "at least 20 MB/s, or 5 times",
        script_rate >= 20 or lead >= 5,
    )
