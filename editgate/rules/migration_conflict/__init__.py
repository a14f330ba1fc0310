from __future__ import annotations

from collections.abc import Iterator

from editgate.model.report import Finding
from editgate.model.traits import Traits
from editgate.policy.fixtures import is_test_data
from editgate.rules.facts import Facts
from editgate.rules.spec import Rule

MANUAL = """\
Database migrations gain a second head, repeat a version or lose a parent.

Two branches that each add a migration merge with no conflict, and the next deployment fails.

| Tool | Error | Warning |
| --- | --- | --- |
| Django | A second leaf in an app; `dependencies` or `run_before` name a migration that is missing and that no squash `replaces` | The same in a folder that is not a package called `migrations` |
| Alembic | A second head; a repeated `revision`; a missing `down_revision` or `depends_on` | Another head where there are several heads or bases, or where a script runs `upgrade heads`; a parent that `version_locations` may supply |
| Flyway, golang-migrate, goose, sqlx, Supabase | A repeated version, if the build files, the SQL or its folder show that the tool is in use | A repeated version otherwise |
| Prisma, Drizzle, other numbered SQL | | A repeated number |

Alembic heads that differ in their `branch_labels` are taken as meant.

```diff
 db/migration/V2__crop.sql
+db/migration/V2__width.sql
```

**Repair:** put the new migration after the other one, by its parent or its number. If both have been
applied somewhere, join them with `manage.py makemigrations --merge` or `alembic merge heads`.

**Blind spots:** a folder in which some migration computes its parents or does not parse; cycles; heads
or equal versions in different folders; a parent in a package, in a Django app that was removed whole,
or one that never existed in an app that is not beside this one; Python in folders whose path lacks
`migrat`, `alembic`, `versions` and `revisions`; plain SQL files that share only a date.
Migrations among tests only warn.
"""

_PYTHON_FOLDERS = ("migrat", "alembic", "versions", "revisions")


def _may_be_migration(path: str) -> bool:
    folder, _, name = path.lower().rpartition("/")
    if name.endswith(".sql"):
        return "migrat" in folder or name == "migration.sql" or name.removeprefix("v")[0].isdigit()
    return name.endswith(".py") and any(word in folder for word in _PYTHON_FOLDERS)


def check(facts: Facts) -> Iterator[Finding]:
    edits = facts.change.edits
    if touched := [e for e in edits if any(map(_may_be_migration, (e.path, e.before.path)))]:
        from editgate.rules.migration_conflict.comparison import new_conflicts

        for found in new_conflicts(facts, touched):
            # A test of a migration tool holds conflicts on purpose.
            yield found._replace(severity="warning") if is_test_data(found.path) else found


RULE = Rule("migration-conflict", MANUAL, in_change=check, traits=Traits(between_files=True))
