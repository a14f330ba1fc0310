from __future__ import annotations

import ntpath
import posixpath
from collections.abc import Iterator

from editgate.model.change import Change, FileEdit, finding
from editgate.model.report import Finding
from editgate.model.source import Source
from editgate.rules.facts import Facts
from editgate.rules.spec import Rule

MANUAL = """\
The change adds a submodule or a symbolic link that no clone can follow.

`git add -A` takes in a worktree or a nested clone as a submodule, and records only its commit. With
no path and URL in `.gitmodules`, other clones get an empty folder and `git submodule update` fails.
That is an error, as is removing the entry of a submodule that stays. A link whose target is absolute,
or climbs out of the repository, gets a warning.

```diff
+node_modules -> /home/ada/shop/node_modules
```

**Repair:** run `git rm --cached -f PATH` and add the path to `.gitignore`, with no `/` at its end,
since that would not match a link. If a submodule was meant, then run `git submodule add URL PATH`.

**Blind spots:** whether the URL has that commit; a link inside the tree whose target is missing, since
a build may make it; a way out that leads through another link.
"""


def check(facts: Facts) -> Iterator[Finding]:
    for edit in facts.change.edits:
        if edit.after.entry.kind == "link":
            with facts.guard(edit.path, "reading"):
                yield from _link(edit)
    if any(e.after.entry.kind == "submodule" or _is_list(e) for e in facts.change.edits):
        yield from _submodules(facts.change)


def _is_list(edit: FileEdit) -> bool:
    return edit.before.path == ".gitmodules"


def _link(edit: FileEdit) -> Iterator[Finding]:
    if _leaves_tree(edit.after) and not _leaves_tree(edit.before):
        yield finding(
            "broken-link",
            edit.after,
            (1, 1),
            f"`{edit.path}` links to `{edit.after.text}`, which is outside the repository",
            f"{_untrack(edit.path)}, or make it a relative link to a file in the repository",
            severity="warning",
            width=len(edit.after.text),
            subject=edit.path,
        )


def _leaves_tree(link: Source) -> bool:
    if link.entry.kind != "link" or link.text == "/dev/null":  # Every machine has that one.
        return False
    place = posixpath.normpath(posixpath.join(posixpath.dirname(link.path), link.text))
    return place.partition("/")[0] in ("", "..") or bool(ntpath.splitdrive(link.text)[0])


def _submodules(change: Change) -> Iterator[Finding]:
    from editgate.system.gitmodules import declared_paths

    now, then = (declared_paths(t.text(".gitmodules") or "") for t in (change.after, change.before))
    old_paths = {edit.path: edit.before.path for edit in change.edits}
    for path in sorted({*old_paths, *then} - now):
        old = old_paths.get(path, path)
        if change.after.kind(path) != "submodule":
            continue
        if old in then or change.before.kind(old) != "submodule":
            yield finding(
                "broken-link",
                Source.of(path, ""),
                (1, 1),
                f"`{path}` is a submodule that `.gitmodules` lacks, so no clone can fetch it",
                "give its path and URL in `.gitmodules` again, or remove the submodule too"
                if old in then
                else f"{_untrack(path)}; if a submodule was meant, use `git submodule add`",
                subject=path,
            )


def _untrack(path: str) -> str:
    from shlex import quote

    return f"run `git rm --cached -f -- {quote(path)}` and add the path to `.gitignore`"


RULE = Rule("broken-link", MANUAL, in_change=check)
