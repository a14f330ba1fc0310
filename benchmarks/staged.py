"""How long a small and a very large staged change take."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from benchmarks.fixtures import Fixtures, edited, git
from benchmarks.measure import editgate, medians, pre_commit
from benchmarks.rows import CHECK_AST, Row, timed


def small(made: Fixtures) -> Iterator[Row]:
    folder, numbers = made.python_change(3, "small"), count()
    before = {
        path: git(folder, "show", f"HEAD:{path}") for path in git(folder, "ls-files", "p0").split()
    }

    def edit_anew() -> None:
        """Otherwise the side after the change would be cached too."""
        number = next(numbers)
        for path, text in before.items():
            (folder / path).write_text(edited(path, text, number), encoding="utf-8")
        git(folder, "add", "-A")

    editgate(folder, "cache", "fill")()
    commands = [editgate(folder, "check"), pre_commit(folder), pre_commit(folder, "prek")]
    ours, theirs, prek = medians(commands, made.at_most(41), edit_anew)
    yield timed("3 staged Python files, the side before cached", ours, CHECK_AST, theirs, 0.45)
    yield timed("The same", ours, "prek's `check-ast`", prek)


def large(made: Fixtures) -> Iterator[Row]:
    folder = made.python_change(1000)
    check = replace(editgate(folder, "check"), is_cold=True)
    ours, theirs = medians([check, pre_commit(folder)], made.at_most(3))
    yield timed("1,000 Python files that each gain an import, cold", ours, CHECK_AST, theirs, 6)
