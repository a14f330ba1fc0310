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


def marking_program(repo, path, script):
    """Writes a program that leaves a mark and then runs the script. Returns the mark."""
    mark = repo.path.parent / "ran"
    repo.write({path: f'#!/bin/sh\ntouch "{mark}"\n{script}\n'})
    (repo.path / path).chmod(0o755)
    return mark


def own_tsc(repo, script=""):
    """Gives the project its own tsc, which leaves a mark and then runs the script or the real one."""
    return marking_program(repo, "node_modules/.bin/tsc", script or f'exec "{need("tsc")}" "$@"')


def tracked_tsc(repo):
    """The same, staged, so that it needs trust."""
    mark = own_tsc(repo)
    repo.git("add", "-f", "node_modules")
    return mark


def mypy_plugin(repo):
    """Configures mypy with a plugin that leaves a mark. Returns the mark."""
    need("mypy")
    mark = repo.path.parent / "ran"
    plugin = f"""from mypy.plugin import Plugin

open("{mark}", "w").close()


def plugin(version):
    return Plugin
"""
    repo.write({"mypy.ini": "[mypy]\nplugins = plug.py\n", "plug.py": plugin})
    return mark
