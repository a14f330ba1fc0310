from __future__ import annotations

from collections.abc import Iterator

from editgate.model.report import Finding
from editgate.rules.facts import Facts
from editgate.rules.spec import Rule

MANUAL = """\
The change removes or moves a file that code, a page or the project's configuration still names.

Nothing fails until the page is loaded, the image is built, the script is run or the workflow starts.
A folder that the change empties counts too.

| File | What is read |
| --- | --- |
| Dockerfile, Containerfile | `COPY`, `ADD`, the bind mounts of `RUN`, and what `CMD` and `ENTRYPOINT` start |
| Compose | `build`, `env_file`, `extends`, `include`, `configs`, `secrets`, bind mounts of single files |
| `package.json` | `scripts`, `main`, `module`, `types`, `browser`, `bin`, `exports`, `imports`, `file:` dependencies |
| GitHub workflows and actions | `uses`, `run`, `working-directory`, `runs.main`, version files |
| `pyproject.toml` | The readme, licences, the version's file, path dependencies |
| `Cargo.toml` | Targets, `build`, the readme and licence, path dependencies, workspace members |
| `go.work`, `go.mod` | `use`, and with a warning a `replace` by a folder |
| `tsconfig*.json` | `extends`, `files`, `references` |
| Go | `//go:embed` |
| PHP | `require`, and with a warning `include` |
| Python | `render_template`, `render`, `template_name` and the like |
| Jinja and Django templates | `extends`, `include`, `import`, `from`, and with a warning static files |
| HTML, CSS | `src`, a `<link>`'s `href`, `@import`, and with a warning `url()` |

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
another commit; fixtures and scaffolds; templates in a folder without "template" in its name; Sass and
Less. A Dockerfile's source passes if it is in any folder above the
Dockerfile, or in a context that a workflow, a script in `package.json` or a Compose file gives it. A
warning is given where nothing need fail: `tool.setuptools.dynamic`, Cargo's `workspace.dependencies`,
a `main` that `exports` overrides or that an application never loads, and a template that a package
may supply.
"""


def check(facts: Facts) -> Iterator[Finding]:
    if not any(edit.deleted or edit.renamed for edit in facts.change.edits):
        return
    from editgate.rules.missing_file.removals import Removals

    yield from Removals(facts).findings()


RULE = Rule("missing-file", MANUAL, in_change=check)
