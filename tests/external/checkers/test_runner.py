import os
import shutil
from pathlib import Path

import pytest

from tests.support import need

PROJECT = {
    "tsconfig.json": '{"compilerOptions": {"strict": true, "skipLibCheck": true, "lib": ["es5"], "types": []}}',
    "days.ts": "export const days = () => 14;\n",
    "due.ts": 'import { days } from "./days";\nexport const due: number = days();\n',
    "old.ts": 'export const old: number = "";\n',
}
WRONG = {"days.ts": 'export const days = () => "14";\n'}


@pytest.fixture
def counted(empty):
    """Gives the findings of a check with the real tsc, and how many trees that was run on."""
    log = empty.path.parent / "runs"
    script = f'case "$*" in *-v*) ;; *) cat days.ts >> "{log}";; esac; exec "{need("tsc")}" "$@"'
    env = empty.fake_program("tsc", script)
    empty.commit(PROJECT)

    def check():
        log.write_text("")
        return empty.findings("--types", env=env), len(set(log.read_text().splitlines()))

    return check


def cache():
    return Path(os.environ["XDG_CACHE_HOME"], "editgate")


def test_the_side_before_is_checked_once_and_a_commit_is_known_from_its_staging(empty, counted):
    empty.stage(WRONG)
    assert counted() == (["tsc/TS2322 due.ts:2"], 2)
    empty.stage({"days.ts": "export const days = () => 15;\n"})
    assert counted() == ([], 1)
    empty.commit({})
    empty.stage(WRONG)
    assert counted() == (["tsc/TS2322 due.ts:2"], 1)


def test_a_clean_project_needs_no_side_before(empty, counted):
    empty.stage({"old.ts": None, "days.ts": "export const days = () => 15;\n"})
    assert counted() == ([], 1)


@pytest.mark.parametrize("harm", ["garbled", "deleted", "a file in its place"])
def test_a_harmed_cache_changes_no_verdict(empty, counted, harm):
    empty.stage(WRONG)
    counted()
    if harm == "garbled":
        for path in filter(Path.is_file, cache().rglob("*")):
            path.write_bytes(path.read_bytes().replace(b"old", b"due"))
    else:
        shutil.rmtree(cache())
        if harm != "deleted":
            cache().write_text("")
    assert counted() == (["tsc/TS2322 due.ts:2"], 2)


def test_what_a_rule_found_is_reported_once(empty, counted):
    empty.stage({"due.ts": "export const due: number = days();\nexport const late = days();\n"})
    assert counted()[0] == ["dropped-import due.ts:1"]


def test_the_help_has_the_lines_with_which_tsc_explains_an_error(empty):
    need("tsc")
    empty.commit(PROJECT)
    empty.stage({"a.ts": 'const a = { n: "" };\nexport const b: { n: number } = a;\n'})
    assert (
        "Types of property 'n' are incompatible" in empty.report("--types")["findings"][0]["help"]
    )
