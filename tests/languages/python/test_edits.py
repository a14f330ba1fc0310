"""An edit is judged from its own statements only where the rest of the file cannot matter."""

from tests.support import findings, in_file, table

REST = "import os\n\n\ndef other(a, b):\n    return os.sep\n\n\n"

METHODS = "".join(f"    def f{n}(this): return 1\n" for n in range(5))

CONTAINED = {
    "a comment": ("def f(a):\n    return a\n", "def f(a):\n    return a  # Why.\n"),
    "a literal in a body": (
        "def f():\n    return other(1, 2)\n",
        "def f():\n    return other(1, 3)\n",
    ),
    "a constant": ("LIMIT = 3\nNAMES = ['a']\n", "LIMIT = 4\nNAMES = ['a', 'b']\n"),
    "a new constant": ("", "LIMIT = 3\n"),
    "a new function": ("", "def size(items):\n    return len(items.all()), other\n"),
    "a new line": ("def f(a):\n    return a\n", "def f(a):\n    print(a.b)\n    return a\n"),
    "a use dropped": ("def f():\n    return other(1, 2)\n", "def f():\n    return 3\n"),
    "a docstring": ("class A:\n    x = 1\n", 'class A:\n    """Why."""\n\n    x = 1\n'),
    "reformatted": ("def f(a, b): return a\n", "def f(a,\n      b):\n    return a\n"),
    "a method's body": (
        "class A(dict):\n    def f(self):\n        self.x = 1\n        return self.g()\n",
        "class A(dict):\n    def f(self):\n        self.x = 2\n        return -self.g()\n",
    ),
    "a new method": ("class A:\n    x = 1\n", "class A:\n    x = 1\n\n    def f(self): ...\n"),
    "beside an old complaint": (
        "x = nope\ndef f():\n    return 1\n",
        "x = nope\ndef f():\n    return 2\n",
    ),
    "a comment, and a function far below": (
        "def f(a):\n    return a\ndef g(): ...\ndef h(): ...\n",
        "def f(a):\n    return a  # Why.\ndef g(): ...\ndef h(): ...\ndef last(): ...\n",
    ),
    "a new function beside a star from a package": (
        "from math import *\n",
        "from math import *\ndef half(a): ...\n",
    ),
    "a new function beside a star in a string": (
        "HELP = 'from a import *'\n",
        "HELP = 'from a import *'\ndef half(a): ...\n",
    ),
    "code in a string": (
        "def f():\n    return '''\ndef g(): a.b\n'''\n",
        "def f():\n    return '''\ndef h(): a.c\n'''\n",
    ),
}


@table(CONTAINED)
def test_a_harmless_edit(before, after):
    assert in_file("a.py", REST + before, REST + after) == []


def test_a_large_batch_of_edits():
    before = {f"m{n}.py": f"{REST}def f():\n    return 1\n" for n in range(30)}
    after = {path: text.replace("1", "2") for path, text in before.items()}
    after["m7.py"] = before["m7.py"].replace("1", "other(1)")
    assert findings(before, after) == ["broken-call m7.py:9"]


def test_a_skip_above_another_decorator():
    test = "@other.slow\ndef test_a():\n    assert other\n"
    assert in_file("test_a.py", REST + test, f"{REST}@other.skip\n{test}") == ["weakened-test?:8"]


def test_a_test_that_moved_into_a_skipped_class():
    head = "class TestA:\n    __test__ = False\n    x = 1\n"
    before = f"def test_a(self):\n    assert self.x\n{head}"
    after = f"{head}    def test_a(self):\n        assert self.x\n"
    assert in_file("test_a.py", before, after) == ["weakened-test?:2"]


BROKEN = {
    "a new call": (
        "def g(): ...\ndef f():\n    return g\n",
        "def g(): ...\ndef f():\n    return g(1)\n",
        ["broken-call:3"],
    ),
    "a new call below a new comment": (
        "def g(): ...\ndef f():\n    a = 1\n    b = 2\n    return g\n",
        "def g(): ...\ndef f():\n    a = 1  # Why, at length.\n    b = 2\n    return g(1)\n",
        ["broken-call:5"],
    ),
    "a new call behind a hash in a string": (
        "def g(): ...\nx = '#'\n",
        "def g(): ...\nx = '#', g(1)\n",
        ["broken-call:2"],
    ),
    "a new call in what only looks like a comment": (
        "def g(): ...\nx = f'''\n# {g()}\n'''\n",
        "def g(): ...\nx = f'''\n# {g(1)}\n'''\n",
        ["broken-call:3"],
    ),
    "a built-in that the file replaced": (
        "def len(): ...\ndef f(a):\n    return a\n",
        "def len(): ...\ndef f(a):\n    return len(a)\n",
        ["broken-call:3"],
    ),
    "a built-in that the file assigned": (
        "def g(): ...\nlen = g\ndef f(a):\n    return a\n",
        "def g(): ...\nlen = g\ndef f(a):\n    return len(a)\n",
        ["broken-call:4"],
    ),
    "a new function that hides a built-in": (
        "def f(a):\n    return len(a)\n",
        "def f(a):\n    return len(a)\ndef len(): ...\n",
        ["broken-call:2"],
    ),
    "a parameter": (
        "def g(): ...\ndef f():\n    return g()\n",
        "def g(a): ...\ndef f():\n    return g()\n",
        ["broken-call:3"],
    ),
    "a store dropped": (
        "class A:\n    def f(self):\n        self.x = 1\n    def g(self):\n        return self.x\n",
        "class A:\n    def f(self):\n        print(1)\n    def g(self):\n        return self.x\n",
        ["undefined-name:5"],
    ),
    "a new constructor": (
        "class A:\n    x = 1\nA()\n",
        "class A:\n    x = 1\n    def __init__(self, a): ...\nA()\n",
        ["broken-call:4"],
    ),
    "a new method that hides one": (
        "class A:\n    x = 1\nclass B(A):\n    y = 1\nB().x\n",
        "class A:\n    x = 1\nclass B(A):\n    y = 1\n    def f(self): self.z\nB().x\n",
        ["undefined-name:5"],
    ),
    "a slot dropped": (
        "class A:\n    __slots__ = ('x', 'y')\nA().y\n",
        "class A:\n    __slots__ = ('x',)\nA().y\n",
        ["undefined-name:3"],
    ),
    "a guard dropped": (
        "class A:\n    x = 1\ndef f():\n    a = A()\n    hasattr(a, 'b')\n    return a.c\n",
        "class A:\n    x = 1\ndef f():\n    a = A()\n    return a.c\n",
        ["undefined-name:5"],
    ),
    "a local of another class, which is named like a module": (
        "class code:\n    x = 1\nclass token: ...\ndef f():\n    a = code\n    return a.x\n",
        "class code:\n    x = 1\nclass token: ...\ndef f():\n    a = token\n    return a.x\n",
        ["undefined-name:6"],
    ),
    "a local that hides a built-in": (
        "def g(): ...\ndef f(a):\n    len = g\n    return a\n",
        "def g(): ...\ndef f(a):\n    len = g\n    return len(a)\n",
        ["broken-call:4"],
    ),
    "a second binding dropped": (
        "class A:\n    x = 1\ndef f():\n    a = A()\n    a = 1\n    return a.y\n",
        "class A:\n    x = 1\ndef f():\n    a = A()\n    return a.y\n",
        ["undefined-name:5"],
    ),
    "a try that no longer holds one statement": (
        "def g(): ...\ndef f():\n    try:\n        g(1)\n    except Exception:\n        f\n",
        "def g(): ...\ndef f():\n    try:\n        g(1)\n        f\n    except Exception:\n        f\n",
        ["broken-call:4"],
    ),
    "a decorator dropped": (
        "class A:\n    x = 1\n    @staticmethod\n    def f(a): ...\nA().f(1)\n",
        "class A:\n    x = 1\n    def f(a): ...\nA().f(1)\n",
        ["broken-call:4"],
    ),
    "a class that takes over the methods below it": (
        f"class A:\n{METHODS}{METHODS.replace(' f', ' g')}A().g4()\n",
        f"class A:\n{METHODS}class B:\n    x = 1\n{METHODS.replace(' f', ' g')}A().g4()\n",
        ["undefined-name:14"],
    ),
    "a comment that named the host": (
        "# %%\nx = 1\ndisplay(x)\n",
        "x = 1\ndisplay(x)\n",
        ["undefined-name:2"],
    ),
    "a name that ruff does not know": (
        "def f():\n    return 1\n",
        "def f():\n    return nope\n",
        ["undefined-name:2"],
    ),
}


@table(BROKEN)
def test_an_edit_that_depends_on_the_rest_of_its_file(before, after, expected):
    assert in_file("a.py", before, after) == expected


FOR_USERS = {
    "a global dropped": (
        "def f():\n    global x\n    x = 1\n",
        "def f():\n    x = 1\n",
        "from a import x\n",
        ["broken-import b.py:1"],
    ),
    "a name unlisted": (
        "__all__ = ['x', 'y']\nx = y = 1\n",
        "__all__ = ['x']\nx = y = 1\n",
        "from a import *\nprint(y)\n",
        ["undefined-name b.py:2"],
    ),
    "a starred name hidden": (
        "from base import *\n",
        "from base import *\ndef g(a): ...\n",
        "from a import g\ng()\n",
        ["broken-call b.py:2"],
    ),
    "an inherited method hidden": (
        "import base\nclass B(base.A):\n    x = 1\n",
        "import base\nclass B(base.A):\n    x = 1\n    def f(self, a): ...\n",
        "from a import B\nB().f()\n",
        ["broken-call b.py:2"],
    ),
    "a patch of something else": (
        "from unittest.mock import patch\ndef f():\n    patch('base.g')\n",
        "from unittest.mock import patch\ndef f():\n    patch('base.h')\n",
        "",
        ["broken-import a.py:3"],
    ),
}


@table(FOR_USERS)
def test_an_edit_that_reaches_other_files(before, after, user, expected):
    base = "class A:\n    def f(self): ...\ndef g(): ...\n"
    assert findings({"a.py": before, "b.py": user, "base.py": base}, {"a.py": after}) == expected
