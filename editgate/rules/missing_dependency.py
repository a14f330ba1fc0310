from editgate.model.traits import Traits
from editgate.rules.spec import on_the_symbol_model

MANUAL = """\
A package is imported and not declared, or declared and not in the lock file.

It works where the package happens to be installed, and fails on a clean install. An invented name
is worse: whoever installs it gets whatever a stranger published under it. It is an error where
installing or importing must fail, and otherwise a warning.

```diff
+import ms from "ms";  // package.json does not list it
```

**Python** imports only warn, since a module's name need not be its distribution's. A package counts
as declared if `pyproject.toml`, `setup.cfg`, `setup.py`, a Pipfile, a requirements file, a tox or
Hatch environment or a lock file names it. Nothing is said where the list is absent or computed, of
scripts with inline metadata, of branches for one Python version or platform, or of folders such as
`docs`, `examples` and `scripts`. A `poetry.lock` that lacks a package is an error, and so is any edit
of the declarations that makes its hash stale. The lock files of uv, PDM, Pipenv and pip-compile warn.

**Go:** an import that no module in `go.mod` or `go.work` provides is an error. So is a requirement
that `vendor/modules.txt` lacks, or that `go.sum` lacks while it is imported. A file with a custom
build tag warns, and one tagged `ignore` or `tools` is left alone.

**Cargo:** a crate that `Cargo.toml` does not list for that kind of code is an error, or a warning if
a glob, a macro or a `cfg` other than a test or a usual platform leaves doubt. A published library is
taken to be named much like its package; if it is not, list it under the library's name with
`package = "..."`. A stale `Cargo.lock` warns, since only `--locked` refuses it. As in `uv.lock`, names
are compared and versions are not.

**npm, pnpm and Yarn.** An import that no `package.json` above the file declares is an error if the lock
file lacks the package too. It warns if the lock file holds it for another package, or if no current lock
file shows what the declared ones bring. A declaration is an error if `npm ci`,
`pnpm install --frozen-lockfile` or Yarn's equivalent would newly refuse it, and so is a workspace member
that npm's or Yarn's lock file lacks. Yarn 1 checks only a workspace's root, so its members warn. A lock
file in an unknown version gives a note, and one that pnpm's settings set aside is not read. Aliases, modules
that a host or framework supplies, fixtures, templates and examples with no install are left alone. Bun's
lock file is not read, and no lock file is judged on peers, catalogs, overrides or entries left over.

**Repair:** declare the package with the project's package manager, which also updates the lock file,
and commit both files.

**Blind spots:** a package that the tree already imported without declaring it; optional imports;
whether a declared package exists in its registry; notebooks; Java; C#; Kotlin; PHP.
"""

RULE = on_the_symbol_model("missing-dependency", MANUAL, Traits())
