"""New imports that close a cycle."""

from tests.support import findings, table

BACK = {"b.py": "from a import A\n"}


@table(
    {
        "the name is never defined": (BACK | {"a.py": ""}, "import b\n"),
        "the module makes up names": (
            BACK | {"a.py": "def __getattr__(name): ...\nA = 1\n"},
            "def __getattr__(name): ...\nimport b\nA = 1\n",
        ),
    }
)
def test_cycles_that_prove_nothing(before, text):
    assert findings(before, {"a.py": text}) == []


def test_an_import_of_a_failing_cycle_is_no_part_of_it():
    before = {"b.py": "B = 1\nimport a\n", "c.py": "from b import B\n", "a.py": "import c\n"}
    after = {"b.py": "import c\nB = 1\nimport a\n", "a.py": "import c\nimport b\n"}
    assert findings(before, after) == ["broken-import? b.py:1"]
