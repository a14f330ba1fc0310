"""A TypeScript project for the tests of `--types`, and a change that only types can tell is broken."""

from tests.support import need

PROJECT = {
    ".gitignore": "node_modules\n",
    "tsconfig.json": '{"compilerOptions": {"strict": true, "noEmit": true, "lib": ["es5"]}}\n',
    "m.ts": "export const days = () => 14;\n",
    "a.ts": 'import { days } from "./m";\nexport const due: number = days();\n',
}
ON = {".editgate.toml": "types = true\n"}
WRONG = {"m.ts": 'export const days = () => "14";\n'}
FOUND = ["tsc/TS2322 a.ts:2"]


def own_tsc(repo, script=""):
    """Gives the project its own tsc, which leaves a mark and then runs the script or the real one."""
    script = script or f'exec "{need("tsc")}" "$@"'
    mark = repo.path.parent / "ran"
    repo.write({"node_modules/.bin/tsc": f'#!/bin/sh\ntouch "{mark}"\n{script}\n'})
    (repo.path / "node_modules/.bin/tsc").chmod(0o755)
    return mark
