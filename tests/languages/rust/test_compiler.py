"""Whatever editgate blocks, rustc rejects."""

import random
import subprocess

from tests.projects import damaged
from tests.projects.rust import FILES
from tests.support import Repo, findings, need


def compiles(folder, files):
    Repo(folder).write({path: text for path, text in files.items() if text is not None})
    command = [need("rustc"), "--emit=metadata", "--edition=2021", "--crate-type=lib", "src/lib.rs"]
    return subprocess.run(command, cwd=folder, capture_output=True, check=False).returncode == 0


def test_what_is_blocked_does_not_compile(tmp_path):
    assert compiles(tmp_path / "sound", FILES)
    assert findings({}, FILES) == []
    blocked = 0
    for seed in range(60):
        change = damaged(random.Random(seed), FILES)
        if "Cargo.toml" not in change and (found := findings(FILES, change)):
            blocked += 1
            assert not compiles(tmp_path / str(seed), FILES | change), (seed, found)
    assert blocked >= 25
