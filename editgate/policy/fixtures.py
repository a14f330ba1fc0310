"""Places where a new file may be broken on purpose, or is someone else's."""

from __future__ import annotations

import re
from posixpath import basename

_FOLDER = (
    r"[\w.-]*fixtures?_*|test[-_]?(?:data|files|cases|resources|inputs?)|_*(?:snapshots|mocks)_*"
    r"|templates?|corpus|golden|invalid|malformed|broken|compile[-_]fail"
    r"|vendor(?:ed)?|third.?party|node_modules"
)
_TESTS = r"(?:^|/)_*(?:tests?|spec)_*/"
_FOLDER_IN_TESTS = r"data|resources|ui|fail|cases|inputs?|samples|assets|files|roots"


def is_fixture(path: str) -> bool:
    path = path.lower()
    if re.search(rf"(?:^|/)(?:{_FOLDER})/|\.min\.(?:js|css)$", path):
        return True
    tests = re.search(_TESTS, path)
    if tests is None:
        return False
    rest = path[tests.end() :]
    if re.search(rf"(?:^|/)(?:{_FOLDER_IN_TESTS})/|\.(?:json|ya?ml|toml)$", rest):
        return True
    is_a_test = re.search(r"^test_|[._](?:test|spec)\.|tests?\.\w+$", basename(path))
    return (
        not is_a_test
        and re.search(r"broken|invalid|malformed|syntax.?error|bad[_/-]", rest) is not None
    )
