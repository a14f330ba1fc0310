from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.model.change import FileEdit, finding
from editgate.model.report import Finding
from editgate.model.traits import Traits
from editgate.policy.fixtures import is_fixture
from editgate.rules.facts import Facts
from editgate.rules.spec import Rule

if TYPE_CHECKING:
    from editgate.rules.weakened_test.comparison import Weakening

MANUAL = """\
A test that could fail is now skipped, shut out by `.only`, emptied, made vague, or ignored by CI.

The suite stays green and proves less. This is a warning, for pytest, unittest, Jest, Vitest, Mocha,
node:test, Go, Rust and JUnit. An agent is told at the end of its turn, and so is its user.

| Kind | Examples |
| --- | --- |
| A test, suite or file is skipped with no condition | `@pytest.mark.skip`, `xfail`, `skipif(True)`, `describe.skip`, `xit`, `t.Skip()`, `#[ignore]`, `@Disabled`, an early `return` |
| A test is focused | `it.only`, `fit`, `fdescribe` |
| Its last assertion that can fail is gone | Deleted, commented out, swallowed by a `try`, or made `assert True` or `expect(x).toBe(x)` |
| An exact assertion became a vague one on the same value | `== 60` to `> 0`, `is not None` or `in`; `toBe` to `toBeDefined`; `assert.Equal` to `assert.NotNil` |
| A test command in GitHub Actions or GitLab CI can no longer fail | `\\|\\| true`, `\\|\\| exit 0`, `\\|\\| echo`, `continue-on-error: true`, `allow_failure: true` |

A skip with a condition is quiet, as is a new test that starts out skipped, and one that moved or was
renamed. So is a test that calls a function which it did not call before, since that may assert.

```diff
+@pytest.mark.skip
 def test_total():
     assert total([1, 2]) == 3
```

**Repair:** restore the test and mend the code. If it cannot run somewhere, give the skip that condition.

**Blind spots:** a test that is deleted, commented out whole, or no longer marked or named as a test;
one that is weakened as it moves to another file; a wider tolerance; an assertion that is removed while
another stays; a skip under another name, in the runner's settings or on one parameter; fixture folders.
"""

_CI_FILE = r"\.github/(?:workflows/[^/]+|.*/action)\.ya?ml|.*\.gitlab-ci\.ya?ml|\.gitlab/.*\.ya?ml"
_EXCUSES = ("||", "continue-on-error", "allow_failure")


def check(edit: FileEdit, facts: Facts) -> Iterator[Finding]:
    if edit.path.endswith((".yml", ".yaml")) and re.fullmatch(_CI_FILE, edit.path):
        yield from _in_ci(edit)
    language = None if edit.deleted else facts.syntax.language(edit.after)
    if language is None or language.tests is None or not language.tests.may_be_in(edit.after):
        return
    if edit.after.binary or not edit.after.text or is_fixture(edit.path):
        return
    from editgate.rules.weakened_test.comparison import weakenings

    for weakening in weakenings(edit, facts, language):
        yield _finding(edit, weakening)


def _in_ci(edit: FileEdit) -> Iterator[Finding]:
    if edit.added or not any(map(edit.added_text.__contains__, _EXCUSES)):
        return
    from editgate.rules.weakened_test.steps import newly_excused

    for run in newly_excused(edit):
        at = edit.after.position(run.at)
        yield finding(
            RULE.name,
            edit.after,
            at,
            f"`{run.excuse}` now lets CI pass when `{run.runner}` fails",
            "let the step fail, and mend the tests that do",
            severity="warning",
            cause=edit.cause_near(at[0]),
            width=len(edit.after.line(at[0])) - at[1] + 1,
            label="cannot fail",
            subject=f"{run.job} > {run.runner}",
        )


def _finding(edit: FileEdit, weakening: Weakening) -> Finding:
    kind, test, switch = weakening
    name = f"`{test.path[-1]}`" if test.path else "this file"
    subject = f"every test in {name}" if test.is_suite else f"the test {name}"
    message, help, label = {
        "skipped": (
            f"{subject} is now skipped, with no condition",
            "let it run and mend what fails, or give the skip a condition",
            "skipped here",
        ),
        "focused": (
            f"{name} is now focused, so the tests around it do not run",
            "remove the focus",
            "focused here",
        ),
        "emptied": (
            f"{subject} is left with no assertion that can fail",
            "restore its assertions, and mend what fails",
            "asserts nothing",
        ),
        "loosened": (
            f"{subject} now has a vague assertion where it had an exact one",
            "assert the exact value, and mend what fails",
            "many values pass",
        ),
    }[kind]
    line = switch.line if switch else test.line
    text = edit.after.line(line)
    marked = switch.text if switch else text.strip()
    return finding(
        RULE.name,
        edit.after,
        (line, text.find(marked) + 1),
        message,
        help,
        severity="warning",
        cause=edit.cause_near(line),
        width=len(marked),
        label=label,
        subject=" > ".join(test.path) or edit.path,
    )


RULE = Rule("weakened-test", MANUAL, check, traits=Traits(ends_turn=True))
