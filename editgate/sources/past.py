"""What recent commits did to a name, so that the help can tell a rename from an invention."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from editgate.model.change import FileEdit
from editgate.sources import promised
from editgate.sources.revision import side_of
from editgate.system.git import Git, decode_path

# This bounds only how far back a help line can see. No verdict depends on it.
_COMMITS = 300


def edits_of(
    git: Git, tips: Sequence[str], word: str, paths: Sequence[str]
) -> Iterator[tuple[str, FileEdit]]:
    """Yields the edits that changed how often a file spells a word, each with its commit.

    With no word, it yields those that moved or deleted a file. The newest come first.
    """
    if promised.is_partial(git):  # Each old version of a file would have to be fetched.
        return
    commits = git.attempt("rev-list", f"-{_COMMITS}", *tips, "--").stdout
    chosen = f"-S{word}" if word else "--diff-filter=D"
    asked = ("diff-tree", "--stdin", "-r", "--raw", "-z", chosen, "--", *paths)
    fields = iter(decode_path(git.attempt(*asked, stdin=commits).stdout).split("\0")[:-1])
    # A commit's id is followed by its records, each a field of modes and ids and then a path.
    touched: list[tuple[str, list[str]]] = []
    for field in fields:
        if field.startswith(":"):
            touched[-1][1].append(next(fields))
        else:
            touched.append((field, []))
    for commit, files in touched:
        renames = () if word else ("-M",)
        for record in git.changes("diff-tree", "-r", *renames, f"{commit}^", commit):
            if record.old_path in files:
                yield commit[:8], FileEdit(*(side_of(git, record, s) for s in ("before", "after")))
