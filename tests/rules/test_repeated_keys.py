import pytest

from tests.support import in_file, need, table

WORKFLOW = ".github/workflows/ci.yml"
STEPS = "on: push\njobs:\n  a:\n    runs-on: ubuntu-latest\n    steps:\n      - run: make\n"


@table(
    {
        "one key in two mappings": ("a.yml", None, "a:\n  x: 1\nb:\n  x: 2\nx: 3\n", []),
        "in two items": ("a.yml", None, "- x: 1\n- x: 2\n", []),
        "in two documents": ("a.yml", None, "x: 1\n---\nx: 2\n", []),
        "a value that spells a key": ("a.yml", None, "x: x\ny: [x, x]\nz: x\n", []),
        "a number and a string": ("a.yml", None, '1: a\n"1": b\n', []),
        "overriding a merge": ("a.yml", None, "a: &a {x: 1}\nb:\n  <<: *a\n  x: 2\n", []),
        "two merges": ("a.yml", None, "a: &a {x: 1}\nb:\n  <<: *a\n  <<: *a\n", []),
        "it was there before": ("a.yml", "x: 1\nx: 2\n", "y: 0\nx: 1\nx: 3\n", []),
        "its parent is renamed": ("a.yml", "a:\n  x: 1\n  x: 2\n", "b:\n  x: 1\n  x: 2\n", []),
        "the file did not parse": ("a.yml", "x: [\nx: 2\n", "x: []\nx: 2\n", []),
        "a template's branches": ("a.yml", None, "{{ if .A }}\nx: 1\n{{ else }}\nx: 2\n", []),
        "json: nested": ("a.json", None, '{"x": {"x": "}"}, "y": [{"x": 1}, {"x": 2}]}', []),
        "json: comments as keys": ("a.json", None, '{"//": "a", "x": 1, "//": "b"}', []),
        "json: an old one": ("a.json", '{"x": 1, "x": 2}', '{"x": 1, "x": 3}', []),
        "json: in a comment": ("a.jsonc", None, '{"x": 1 /* , "x": 2 */}', []),
        "yaml": ("a.yml", "x: 1\n", "x: 1\ny: 2\n'x': 3\n", ["duplicate-definition?:3"]),
        "after a nested key": ("a.yml", None, "[a]: 1\nx: 1\nx: 2\n", ["duplicate-definition?:3"]),
        "only the new one of two": (
            "a.yml",
            "a:\n  x: 1\n  x: 2\nb:\n  x: 1\n",
            "a:\n  x: 1\n  x: 2\nb:\n  x: 1\n  x: 2\n",
            ["duplicate-definition?:6"],
        ),
        "a deleted line joins two steps": (
            WORKFLOW,
            STEPS + "      - name: b\n        run: make b\n",
            STEPS + "        run: make b\n",
            ["duplicate-definition:7"],
        ),
        "a template of a workflow": (
            "starter/" + WORKFLOW,
            STEPS,
            STEPS + "        run: make b\n",
            ["duplicate-definition?:7"],
        ),
        "compose": (
            "deploy/compose.prod.yaml",
            "services:\n  web:\n    image: a\n",
            "services:\n  web:\n    image: a\n    image: b\n",
            ["duplicate-definition:4"],
        ),
        "compose: two merges": (
            "docker-compose.yml",
            None,
            "x-a: &a {image: a}\nservices:\n  web:\n    <<: *a\n    <<: *a\n",
            ["duplicate-definition:5"],
        ),
        "json": (
            "package.json",
            '{"x": 1}',
            '{"x": 1,\n"\\u0078": 2}',
            ["duplicate-definition?:2"],
        ),
        "json with comments": (
            "tsconfig.json",
            '{\n// a\n"x": 1,\n}',
            '{\n// a\n"x": 1,\n"x": 2,\n}',
            ["duplicate-definition?:4"],
        ),
        "python: one key in two dicts": ("a.py", None, "A = {1: {1: 2}}\n", []),
        "python: keys that are only equal": ("a.py", None, "A = {1: 2, True: 3}\n", []),
        "python: an old one": ("a.py", "A = {1: 2, 1: 3}\n", "A = {1: 2, 1: 4}\n", []),
        "python": ("a.py", None, "A = {'a': 1,\n\"a\": 2}\n", ["duplicate-definition?:2"]),
        "javascript": ("a.js", None, "let a = {b: 1,\nb: 2};\n", ["duplicate-definition?:2"]),
        "toml does not parse": ("a.toml", "x = 1\n", "x = 1\nx = 2\n", ["syntax-error:2"]),
    }
)
def test_a_key_written_twice(path, before, after, expected):
    assert in_file(path, before, after) == expected


@pytest.mark.parametrize("last", ["      - run: make b\n", "        run: make b\n"])
def test_actionlint_agrees(repo, last):
    repo.stage({WORKFLOW: STEPS + last})
    refused = repo.run(need("actionlint"), WORKFLOW).returncode != 0
    assert repo.findings() == [f"duplicate-definition {WORKFLOW}:7"] * refused
    assert refused == ("-" not in last)
