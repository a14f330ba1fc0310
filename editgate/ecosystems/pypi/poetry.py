"""The hash of a project's declarations, by which Poetry tells that its lock file is stale."""

from __future__ import annotations

import hashlib
import json
import re
from typing import Any

from editgate.model.documents import dig, table

_OLDEST_KEYS = ("dependencies", "source", "extras", "dev-dependencies")
_PROJECT_KEYS = ("requires-python", "dependencies", "optional-dependencies")


def is_fresh(pyproject: dict[str, Any], lock_text: str, metadata: dict[str, Any]) -> bool:
    """Whether the release that wrote the lock file would accept it. Later ones hash more."""
    writer = re.match(r"#.* Poetry (\d{1,9})\.(\d{1,9})", lock_text)
    hashed: dict[str, Any] = {}
    if str(metadata.get("lock-version")) >= "2.1":
        hashed["project"] = {
            k: v for k, v in table(pyproject, "project").items() if k in _PROJECT_KEYS
        }
        if writer is None or (int(writer[1]), int(writer[2])) >= (2, 3):
            hashed["dependency-groups"] = pyproject.get("dependency-groups")
    hashed = {key: value for key, value in hashed.items() if value}
    own = {key: dig(pyproject, "tool", "poetry", key) for key in (*_OLDEST_KEYS, "group")}
    own = {k: v for k, v in own.items() if v is not None or (k in _OLDEST_KEYS and not hashed)}
    content = hashed | {"tool": {"poetry": own}} if hashed else own
    text = json.dumps(content, sort_keys=True, default=str)
    return hashlib.sha256(text.encode()).hexdigest() == metadata.get("content-hash")
