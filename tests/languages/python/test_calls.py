from tests.support import findings, in_file, table

F = "def f(a, /, b=1, *, c=2): ...\n"
A = "class A:\n    def __init__(self, a): ...\n    def m(self, a): ...\n"
DATA = "from dataclasses import KW_ONLY, dataclass, field\n"
POINT = DATA + "@dataclass\nclass P:\n    x: int\n    y: int = field(default=0)\n"


@table(
    {
        "fits": (F + "f(1, b=2, c=3)\n",),
        "spreads": (F + "f(*[1] or [], **{})\n",),
        "generator": (F + "f(a for a in 'a')\n",),
        "decorated": ("import x\n@x.inject\n" + F + "f()\n",),
        "rebound": (F + "f = print\nf()\n",),
        "one of two": ("if 1:\n    def f(): ...\nelse:\n    def f(a): ...\nf(1)\n",),
        "caught": (F + "try:\n    f()\nexcept TypeError as e:\n    print(e)\n",),
        "probed": (F + "try:\n    f()\nexcept Exception:\n    pass\n",),
        "expected": (F + "import pytest\npytest.raises(TypeError, lambda: f())\n",),
        "expected to fail": (F + "import pytest\n@pytest.mark.xfail\ndef test(): f()\n",),
        "replaced": (A + "a = A(1)\na.m = print\na.m()\n",),
        "patched": (A + "import mock\nwith mock.patch.object(A, '__init__'):\n    A()\n",),
        "in the class's body": ("class A:\n    def f(a): ...\n    b = f(1)\n",),
        "unbound": (A + "A.m(A(1), 2)\n",),
        "overridden": (A + "    def n(self): self.m()\nclass B(A):\n    def m(self): ...\n",),
        "cls is a subclass": (
            A
            + "    @classmethod\n    def n(cls): cls()\nclass B(A):\n    def __init__(self): ...\n",
        ),
        "diamond": (
            A
            + "class B(A): ...\nclass C(A):\n    def __init__(self): ...\nclass D(B, C): ...\nD()\n",
        ),
        "__new__ takes the class": (
            "class A:\n    def __new__(cls, a): ...\n"
            "class B(A):\n    def __new__(cls): super().__new__(cls, 1)\nB()\n",
        ),
        "metaclass": (
            "import x\n"
            + "class A(metaclass=x.M):\n    def __init__(self, a): ...\n    def m(self, a): ...\n"
            + "A()\n",
        ),
        "library base": (
            "import x\n"
            + "class A(x.B):\n    def __init__(self, a): ...\n    def m(self, a): ...\n"
            + "A()\n",
        ),
        "enumeration": (
            "import enum\n"
            + "class A(enum.Enum):\n    def __init__(self, a): ...\n    def m(self, a): ...\n"
            + "A(1, 2)\n",
        ),
        "exception": ("class E(Exception): ...\nE(1, 2)\n",),
        "inherited fields": (POINT + "@dataclass\nclass Q(P):\n    z: int = 0\nQ(1, 2, 3)\n",),
        "inherited default": (POINT + "@dataclass\nclass Q(P):\n    y: int\nQ(1)\n",),
        "not fields": (
            "import typing\n" + POINT + "    a: typing.ClassVar[int]\n"
            "    b: int = field(init=False)\nP(1)\n",
        ),
        "own __init__": (POINT + "    def __init__(self): ...\nP()\n",),
        "a statement among the fields": (POINT + "    pass\n    z = 1\nP(1)\n",),
        "a keyword-only marker under another name": (
            DATA + "NAMED = KW_ONLY\n@dataclass\nclass P:\n    x: int = 0\n    _: NAMED\nP()\n",
        ),
        "mixin": ("class AMixin:\n    def m(self, a): ...\n    def n(self): self.m()\n",),
        "cooperative": (
            A + "class B(A):\n    def m(self): super().m()\n"
            "class C(A):\n    def m(self): ...\nclass D(B, C): ...\n",
        ),
        "overridden by what cannot be read": (
            A + "    def n(self): self.m()\nclass B(A):\n    m = print\n",
        ),
        "a decorator of its own named like Python's": (
            "import x\nstaticmethod = x.inject\n@staticmethod\n" + F + "f()\n",
        ),
        "a library's base comes first": (A + "import x\nclass B(x.B, A): ...\nB(1).m()\n",),
        "cooperative, and overridden again": (
            A + "class B(A):\n    def n(self): super().m()\nclass C(A):\n    def m(self): ...\n"
            "class D(B, C):\n    def m(self, a): ...\n",
        ),
        "a patcher with nothing to patch": ("import x\nx.patch()\n",),
    }
)
def test_calls_that_may_fit(text):
    assert in_file("a.py", None, text) == []


@table(
    {
        "too few": (F + "f()\n",),
        "too many": (F + "f(1, 2, 3)\n",),
        "positional only": (F + "f(a=1)\n",),
        "twice": (F + "f(1, 2, b=3)\n",),
        "cached": ("import functools\n@functools.cache\n" + F + "f()\n",),
        "local": ("def g():\n    def f(): ...\n    f(1)\n",),
        "another error is suppressed": (
            F + "import contextlib\nwith contextlib.suppress(KeyError): f()\n",
        ),
        "constructor": (A + "A()\n",),
        "no constructor": ("class A: ...\nA(1)\n",),
        "method": (A + "    def n(self): self.m()\n",),
        "base's constructor": (
            A + "class B(A):\n    def __init__(self): super(B, self).__init__()\n",
        ),
        "cls": (A + "    @classmethod\n    def n(cls): cls()\n",),
        "class method": ("class A:\n    @classmethod\n    def m(cls): ...\nA.m(1)\n",),
        "static method": ("class A:\n    @staticmethod\n    def m(a): ...\nA().m()\n",),
        "dataclass": (POINT + "P(y=1)\n",),
        "keyword-only field": (POINT + "    _: KW_ONLY\n    z: int\nP(1, 2, 3)\n",),
        "named tuple": ("import typing\nclass P(typing.NamedTuple):\n    x: int\nP(1, 2)\n",),
        "only an heir's constructor fits": (A + "class B(A):\n    def __init__(self): ...\nA()\n",),
        "only an heir's method fits": (A + "class B(A):\n    def m(self): ...\nA.m(1)\n",),
    }
)
def test_calls_that_cannot_fit(text):
    assert in_file("a.py", None, text) == [f"broken-call:{len(text.splitlines())}"]


@table(
    {
        "field": (POINT, POINT.replace("x: int", "x: int\n    w: int")),
        "constructor": (
            "class P:\n    def __init__(self, a): ...\n    def m(self, a): ...\n",
            "class P:\n    def __init__(self, a, b): ...\n    def m(self, a, b): ...\n",
        ),
    }
)
def test_a_change_in_a_base_reaches_the_callers_of_its_subclasses(before, after):
    files = {"p.py": before, "q.py": "import p\nclass Q(p.P): ...\n", "a.py": "import q\nq.Q(1)\n"}
    assert findings(files, {"p.py": after}) == ["broken-call a.py:2"]
