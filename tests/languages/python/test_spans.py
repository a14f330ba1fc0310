from editgate.languages.questions import spans
from tests.support import ask, table


@table(
    {
        "decorated": ("@a\n@b(\n)\ndef f():\n    x = 1\n    # Done.\n\n", [("f", 1, 5)]),
        "nested": (
            "class A:\n    n: int\n    def f(self):\n        def g(): ...\n",
            [("A", 1, 4), ("A.n", 2, 2), ("A.f", 3, 4), ("A.f.g", 4, 4)],
        ),
        "several targets": ("a, b = c = (\n    1, 2\n)\n", [("a", 1, 3), ("b", 1, 3), ("c", 1, 3)]),
        "in branches": ("if a.b:\n    x = 1\nelse: x = 2\n", [("x", 2, 2), ("x", 3, 3)]),
        "a loop over a name": (
            "K = 1\nfor k in K:\n    f(k)\nelse:\n    pass\n",
            [("K", 1, 1), ("k", 2, 3), ("K", 2, 3)],
        ),
        "type alias": ("type A = int\n", [("A", 1, 1)]),
        "none": ("import a\na.b = 1\na += 1\n(c, d) = a\nif a > 1: e = 1\nfor f in g(): ...\n", []),
    }
)
def test_the_lines_that_stored_fingerprints_cover(text, expected):
    assert [(name, lines[0], lines[-1]) for name, lines in ask("a.py", text, spans)] == expected
