from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from editgate.errors import Unverifiable
from editgate.model.change import FileEdit, finding
from editgate.model.report import Cause, Finding
from editgate.policy.fixtures import is_fixture
from editgate.rules.facts import Facts
from editgate.rules.spec import Rule

MANUAL = """\
The change removes or moves a file that the project's configuration still names.

Nothing fails until the image is built, the script is run or the workflow starts. A folder that the
change empties counts too.

| File | What is read |
| --- | --- |
| Dockerfile, Containerfile | `COPY`, `ADD`, and the bind mounts of `RUN` |
| Compose | `build`, `env_file`, `extends`, `include`, `configs`, `secrets`, bind mounts of single files |
| `package.json` | `scripts`, `main`, `module`, `types`, `browser`, `bin`, `exports`, `imports`, `file:` dependencies |
| GitHub workflows and actions | `uses`, `run`, `working-directory`, `runs.main`, version files |
| `pyproject.toml` | The readme, licences, the version's file, path dependencies |
| `Cargo.toml` | Targets, `build`, the readme and licence, path dependencies, workspace members |
| `go.work`, `go.mod` | `use`, and with a warning a `replace` by a folder |
| `tsconfig*.json` | `extends`, `files`, `references` |

```diff
 # package.json still has "seed": "node scripts/seed.js"
-scripts/seed.js
+tools/seed.js
```

**Repair:** update the path, remove what names it, or restore the file.

**Blind spots:** a path that never existed; wildcards and paths with variables; files that are
git-ignored or may now be generated, such as a `.js` that became a `.ts`; arguments of programs that
editgate does not know, and words that may be an option's value; files that an earlier command, or a
script that it runs, may write; commands that may fail, as with `|| true`; steps after a checkout of
another commit; fixtures and templates. A Dockerfile's source passes if it is in any folder above the
Dockerfile, or in a context that a workflow, a script in `package.json` or a Compose file gives it. A
warning is given where nothing need fail: `tool.setuptools.dynamic`, Cargo's `workspace.dependencies`,
and a `main` that `exports` overrides or that an application never loads.
"""


def check(facts: Facts) -> Iterator[Finding]:
    if not any(edit.deleted or edit.renamed for edit in facts.change.edits):
        return
    from editgate.rules.missing_file.removals import Removals

    removals = Removals(facts.change)
    for path in removals.suspects():
        try:
            stale = [] if is_fixture(path) else list(removals.still_named(path))
        except Unverifiable as error:
            facts.unreadable[path] = str(error)
            continue
        for source, mention, lost in stale:
            edit = removals.gone[lost]
            moved_to = _destination(edit, lost)
            yield finding(
                "missing-file",
                source,
                source.position(mention.at),
                f"`{lost}` was {'moved' if moved_to else 'removed'}, and {mention.by} still names it",
                f"it is now {moved_to}; update this path"
                if moved_to
                else "restore it, or remove what names it",
                severity=mention.severity,
                cause=_cause(edit),
                width=len(mention.spelled),
                label="named here",
                subject=lost,
            )


def _destination(edit: FileEdit, lost: str) -> str:
    """Where a file went, or a folder, going by one file in it."""
    inside = edit.before.path.removeprefix(lost)
    return edit.path.removesuffix(inside) if edit.renamed and edit.path.endswith(inside) else ""


def _cause(edit: FileEdit) -> Cause | None:
    with suppress(Unverifiable):
        if edit.before.entry.kind == "file" and not edit.before.binary:
            return FileEdit(edit.before, None).cause(1, "before")
    return None


RULE = Rule("missing-file", MANUAL, in_change=check)
