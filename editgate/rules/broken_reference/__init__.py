from __future__ import annotations

from collections.abc import Iterator

from editgate.model.report import Finding
from editgate.rules.broken_reference import signs
from editgate.rules.facts import Facts
from editgate.rules.spec import Rule

MANUAL = """\
A string or a setting names something that the change removed or renamed.

No compiler sees these names. One is reported only if it led somewhere before. It is an error where
the tool must fail, and a warning where a library, a plugin or another file might supply the name.

| Removed | Still named by | Level |
| --- | --- | --- |
| A script in `package.json` | npm, pnpm, Yarn, Bun, `npm-run-all` and `concurrently`, in scripts, workflows, Dockerfiles and Makefiles | error |
| A Make target | `make` in the same places, and other rules | error |
| A job or a GitLab stage | `needs`, and GitLab's `dependencies`, `extends` and `stage` | error |
| A Dockerfile's stage | `FROM`, `--from`, `--target`, and `target` in Compose and workflows | error |
| A Compose service | `depends_on`, `extends`, `links`, `network_mode`, `volumes_from` | error |
| A Next.js page's or layout's default export | Its place under `app` or `pages` | error |
| A file's executable bit | A command that runs it directly | error; a warning for a new command, if it never had the bit |
| A Flask view or blueprint | `url_for` | warning |
| A Django URL name or namespace | `reverse`, `redirect`, `{% url %}` | warning |
| A pytest fixture | A parameter, `usefixtures` | warning |
| A translation key in JSON or YAML | `t("...")` and `$t("...")` | warning |

```diff
 # The Dockerfile still has `RUN npm run build`
-    "build": "vite build"
+    "bundle": "vite build"
```

**Repair:** use the new name, remove what names it, or restore it. For the bit, run
`git add --chmod=+x PATH`.

**Blind spots:** a name that is computed, or that never existed; commands that may fail, or whose
folder is computed; Turborepo's and Nx's tasks; a key that only a language other than English loses;
the executable bit in a patch or an agent's edit, and in a file that calls `chmod`. Commands in shell
scripts and GitLab jobs only warn, since they may start in another folder, and so does
`docker compose`.
"""


def check(facts: Facts) -> Iterator[Finding]:
    edits = facts.change.edits
    if losing := [edit for edit in edits if signs.may_lose_a_name(edit)]:
        from editgate.rules.broken_reference.names import Names

        yield from Names(facts, losing).findings()
    commanding = [edit for edit in edits if signs.may_run_a_new_file(edit)]
    if commanding or any(map(signs.loses_its_bit, edits)):
        from editgate.rules.broken_reference.modes import Modes

        yield from Modes(facts, commanding).findings()


RULE = Rule("broken-reference", MANUAL, in_change=check)
