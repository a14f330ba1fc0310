"""Whatever editgate blocks, kotlinc rejects, and most faults in names and calls are blocked."""

import os
import random
import re
import subprocess

from tests.projects import damaged
from tests.projects.kotlin import FILES
from tests.support import findings, need_file

NAMES_AND_CALLS = set(
    """UNRESOLVED_REFERENCE UNRESOLVED_IMPORT TOO_MANY_ARGUMENTS NO_VALUE_FOR_PARAMETER
    NAMED_PARAMETER_NOT_FOUND REDECLARATION CONFLICTING_OVERLOADS""".split()
)


def compile_each(folder, variants):
    """The codes of each variant's errors. One run compiles them all, each in its own packages."""
    root = need_file("langs/bin/kotlinc").parent.parent
    for name, change in variants.items():
        for path, text in (FILES | change).items():
            if text is not None and path.endswith(".kt"):
                (folder / name / path).parent.mkdir(parents=True, exist_ok=True)
                own = re.sub(r"(?m)^\s*(?:package|import) ", rf"\g<0>{name}.", text)
                (folder / name / path).write_text(own)
    options = ["-J-XX:TieredStopAtLevel=1", "-Xrender-internal-diagnostic-names", "-nowarn"]
    done = subprocess.run(
        [root / "bin/kotlinc", *options, *variants],
        cwd=folder,
        env=os.environ | {"CONDA_PREFIX": str(root), "JAVA_HOME": str(root / "lib/jvm")},
        capture_output=True,
        text=True,
    )
    errors = {name: set() for name in variants}
    for name, code in re.findall(r"(?m)^(\w+)/\S+ error: \[?(\w+)", done.stderr):
        errors[name].add(code.upper())
    assert any(errors.values()) == bool(done.returncode), done.stderr
    # A syntax error stops the compiler before it looks at any name.
    rest = {name: change for name, change in variants.items() if "SYNTAX" not in errors[name]}
    return errors | compile_each(folder, rest) if len(rest) < len(variants) else errors


def test_the_compiler_agrees(tmp_path):
    changes = {f"v{seed}": damaged(random.Random(seed), FILES) for seed in range(80)}
    changes = {
        name: change
        for name, change in changes.items()
        if all(text is None or text.startswith("package ") for text in change.values())
    }
    errors = compile_each(tmp_path, {"sound": {}, **changes})
    assert not errors["sound"]
    blocked = {
        name
        for name, change in changes.items()
        if any(re.match(r"[\w-]+ ", found) for found in findings(FILES, change))
    }
    faults = {name for name in changes if errors[name] & NAMES_AND_CALLS}
    print(f"{len(faults & blocked)} of {len(faults)} faults are blocked")
    assert [changes[name] for name in blocked if not errors[name]] == []
    assert len(faults & blocked) >= 0.7 * len(faults) > 15
