"""Whatever editgate blocks fails under php, and most faults in names and calls are blocked."""

import random
import re
import subprocess

from tests.projects import damaged
from tests.projects.php import FILES
from tests.support import findings, need

# It loads classes as Composer would, and then runs every line of the project.
MAIN = r"""<?php
spl_autoload_register(function ($name) {
    $file = str_replace(['Library\\', '\\'], ['src/', '/'], $name) . '.php';
    if (is_file($file)) require_once $file;
});
require 'src/rates.php';
if (is_callable('Library\Desk\Manager::total')) { Library\Desk\Manager::total(); echo 'ran'; }
"""
NAMES_AND_CALLS = (
    r"not found|[Uu]ndefined (?:method|function|constant)|Too few|Unknown named|redecl"
)


def run(folder, change):
    for path, text in (FILES | change).items():
        if text is not None:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text)
    command = [need("php"), "-n", "-d", "memory_limit=16M"]
    return subprocess.run(command, input=MAIN, cwd=folder, capture_output=True, text=True).stdout


def test_the_interpreter_agrees(tmp_path):
    assert run(tmp_path / "sound", {}) == "ran"
    faults = caught = 0
    for seed in range(150):
        change = damaged(random.Random(seed), FILES)
        if "composer.json" in change or not all(
            (t or "<?php\n")[:6] == "<?php\n" for t in change.values()
        ):
            continue
        output = run(tmp_path / str(seed), change)
        is_blocked = any(re.match(r"[\w-]+ ", found) for found in findings(FILES, change))
        assert not (is_blocked and output == "ran"), change
        if re.search(NAMES_AND_CALLS, output):
            faults, caught = faults + 1, caught + is_blocked
    print(f"{caught} of {faults} faults are blocked")
    assert caught >= 0.7 * faults > 15
