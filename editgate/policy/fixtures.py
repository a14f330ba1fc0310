"""Places where a new file may be broken on purpose, or is someone else's."""

from __future__ import annotations

import re
from posixpath import basename

_FOLDER = (
    r"[\w.-]*fixtures?_*|test[-_]?(?:data|files|cases|resources|inputs?)|_*(?:snapshots|mocks)_*"
    r"|templates?|corpus|golden|invalid|malformed|broken|compile[-_]fail"
    r"|vendor(?:ed)?|third.?party|node_modules"
)
# In a templates folder these are at home, and their syntax is judged as that of templates.
_RENDERED = (".html", ".htm", ".j2", ".jinja", ".jinja2")
_TESTS = r"(?:^|/)_*(?:tests?|spec)_*/"
_A_TEST = r"^test_|[._](?:test|spec)\.|tests?\.\w+$"
_FOLDER_IN_TESTS = r"data|resources|ui|fail|cases|inputs?|samples|assets|files|roots"


def is_expected_output(path: str) -> bool:
    """What a test compares its result with, which is whatever the program prints."""
    folder, _, name = path.lower().rpartition("/")
    if re.search(r"\.(?:expected|golden|approved|verified|snap|snapshot)\.", name):
        return True
    in_tests = re.search(f"{_TESTS}|fixture|testdata", f"{folder}/")
    named = re.search(r"^_*(?:expected|output|golden)[._-]|[._-](?:expected|out|output)\.", name)
    kept = re.search(r"(?:^|/)_*(?:expected|golden|snapshots|baselines)[\w-]*(?:/|$)", folder)
    return bool(in_tests and (named or kept) and not re.search(_A_TEST, name))


def is_test_data(path: str) -> bool:
    """Unlike `is_fixture`, it leaves out an application's templates."""
    return re.search(f"{_TESTS}|fixture|testdata|snapshots", path.lower()) is not None


def is_fixture(path: str, *, for_syntax: bool = False) -> bool:
    path = path.lower()
    if for_syntax and path.endswith(_RENDERED):
        path = re.sub(r"(?<![^/])templates?/", "", path)
    if re.search(rf"(?:^|/)(?:{_FOLDER})/|\.min\.(?:js|css)$", path):
        return True
    tests = re.search(_TESTS, path)
    if tests is None:
        return False
    rest = path[tests.end() :]
    if re.search(rf"(?:^|/)(?:{_FOLDER_IN_TESTS})/|\.(?:json|ya?ml|toml)$", rest):
        return True
    is_a_test = re.search(_A_TEST, basename(path))
    return (
        not is_a_test
        and re.search(r"broken|invalid|malformed|syntax.?error|bad[_/-]", rest) is not None
    )
