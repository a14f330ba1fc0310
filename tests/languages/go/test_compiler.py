"""Whatever editgate blocks, `go vet` rejects."""

import os
import random
import subprocess

from tests.projects import damaged, go
from tests.support import Repo, need, report_on

OFFLINE = {"GOFLAGS": "-mod=mod", "GOTOOLCHAIN": "local", "GOPROXY": "off", "CGO_ENABLED": "0"}


def is_accepted(folder, files):
    Repo(folder).write({path: text for path, text in files.items() if text is not None})
    env = os.environ | OFFLINE | {"GOCACHE": str(folder.parent / "cache")}
    # With one analyser that has nothing to say here, only the type checker can object.
    command = [need("go"), "vet", "-atomic", "./..."]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True).returncode == 0


def test_what_is_blocked_does_not_compile(tmp_path):
    assert not report_on({}, go.FILES).findings
    assert is_accepted(tmp_path / "sound", go.FILES)
    blocked = 0
    for seed in range(40):
        change = damaged(random.Random(seed), go.FILES)
        if any(found.severity == "error" for found in report_on(go.FILES, change).findings):
            blocked += 1
            assert not is_accepted(tmp_path / str(seed), go.FILES | change), seed
    assert blocked > 20
