from tests.support import findings, in_file, table

CART = "class Cart:\n    def __init__(self):\n        self.items = []\n    def add(self): ...\n"
RENAMED = CART.replace("add", "put").replace("items", "lines")


@table(
    {
        "unknown receiver": ("def f(cart):\n    cart.add()\n", 0),
        "bound twice": ("def f(a):\n    c = Cart()\n    c = a\n    c.add()\n", 0),
        "bound by a nested function": (
            "def f(a):\n    c = Cart()\n    def g():\n        nonlocal c\n        c = a\n    c.add\n",
            0,
        ),
        "hidden by a comprehension": ("c = Cart()\n[c.add() for c in []]\n", 0),
        "hidden by a lambda": ("c = Cart()\nlambda c: c.add()\n", 0),
        "bound by a pattern": ("c = Cart()\nmatch []:\n    case [c]:\n        c.add()\n", 0),
        "narrowed": ("def f(c: Cart):\n    if isinstance(c, set):\n        c.add(1)\n", 0),
        "one of two types": ("def f(c: Cart | set):\n    c.add(1)\n", 0),
        "many of them": ("def f(*c: Cart):\n    c.add\n", 0),
        "caught": ("try:\n    Cart().add()\nexcept AttributeError as e:\n    print(e)\n", 0),
        "a subclass has it": (
            "class Big(Cart):\n    def add(self): ...\ndef f(c: Cart):\n    c.add()\n",
            0,
        ),
        "set by the user": ("def f(c): c.items = []\nCart().items\n", 0),
        "constructed": ("Cart().add()\n", 2),
        "by name": ("Cart.add\n", 2),
        "attribute": ("def f():\n    c = Cart()\n    return c.items\n", 4),
        "declared": ("def f(c: 'Cart | None'):\n    c.add()\n", 3),
        "returned": ("def f() -> Cart: ...\nf().add()\n", 3),
        "kept in a field": (
            "class A:\n    def __init__(self, c: Cart):\n        self.c = c\n"
            "    def f(self):\n        self.c.add()\n",
            6,
        ),
        "inherited": ("class Big(Cart):\n    def f(self):\n        super().add()\n", 4),
        "in an f-string": ("f'{Cart().items}'\n", 2),
    }
)
def test_the_users_of_a_renamed_member(text, line):
    before = {"cart.py": CART, "a.py": f"from cart import Cart\n{text}"}
    assert findings(before, {"cart.py": RENAMED}) == [f"undefined-name a.py:{line}"] * bool(line)


USE = "    def f(self):\n        return self.size\n"


@table(
    {
        "library base": ("from x import B\nclass A(B):\n" + USE,),
        "computed base": ("def b(): ...\nclass A(b()):\n" + USE,),
        "metaclass": ("from x import M\nclass A(metaclass=M):\n" + USE,),
        "decorator": ("from x import d\n@d\nclass A:\n" + USE,),
        "__getattr__": ("class A:\n    def __getattr__(self, name): ...\n" + USE,),
        "setattr": ("class A:\n    def g(self, k): setattr(self, k, 1)\n" + USE,),
        "frozen": ("class A:\n    def g(self): object.__setattr__(self, 'size', 1)\n" + USE,),
        "__dict__": ("class A:\n    def g(self, d): self.__dict__.update(d)\n" + USE,),
        "slots": ("class A:\n    __slots__ = ('size',)\n" + USE,),
        "unpacked": ("class A:\n    def g(self):\n        for _, self.size in []: ...\n" + USE,),
        "set on the class": ("class A:\n" + USE + "for k in 'a':\n    setattr(A, k, 1)\n",),
        "tested for": ("class A:\n    def f(self): hasattr(self, 'size') and self.size\n",),
        "filled from outside": ("class A:\n" + USE + "a = A()\na.__dict__.update({})\n",),
        "handed to a function": ("import x\nclass A:\n" + USE + "x.inject(A)\n",),
        "__init_subclass__": (
            "class B:\n    def __init_subclass__(cls): ...\nclass A(B):\n" + USE,
        ),
        "empty": ("class A: ...\nA().size\n",),
        "mixin": ("class SizeMixin:\n" + USE,),
        "abstract": ("import abc\nclass A(abc.ABC):\n" + USE,),
        "a subclass's other base": ("class A:\n" + USE + "import x\nclass B(A, x.C): ...\n",),
        "cooperative": (
            "class A:\n    def f(self): super().f()\nclass B:\n    def f(self): ...\n"
            "class C(A, B): ...\n",
        ),
        "protocol": ("import typing\nclass A(typing.Protocol): ...\ndef f(a: A): a.size\n",),
        "__new__": ("class A:\n    def __new__(cls): ...\nA().size\n",),
        "descriptor": (
            "class D:\n    def __get__(self, a, b): ...\nclass A:\n    d: D = D()\nA().d.size\n",
        ),
        "mangled": ("class A:\n    __size = 1\nA._A__size, A.__name__\n",),
        "mocked": ("class A: ...\nA.assert_called_once()\n",),
        "built-in base": ("class A(dict): ...\nA().keys()\n",),
        "enumeration": ("import enum\nclass A(enum.Enum):\n    B = 1\ndef f(a: A): a.value\n",),
        "declared wider than it is given": (
            "import x\nclass B:\n    b = 1\nclass A:\n    def __init__(self):\n"
            "        self.b: x.Sized = B()\nA().b.size\n",
        ),
        "made in the class's body": ("class A:\n    locals().update(size=1)\n" + USE,),
        "computed slots": ("import x\nclass A:\n    __slots__ = (*x.NAMES,)\n" + USE,),
        "of every class": ("import abc\nclass A(metaclass=abc.ABCMeta): ...\nA.register, A.mro\n",),
        "a subclass sets any": (
            "class A:\n" + USE + "class B(A):\n    def g(self, k): setattr(self, k, 1)\n",
        ),
        "set on any object beside it": (
            "class A:\n" + USE + "def fill(a, k):\n    setattr(a, k, 1)\n",
        ),
        "set by name on any object": ("class A:\n" + USE + "def fill(a):\n    a.size = 1\n",),
        "a metaclass's own": ("class A(type):\n" + USE,),
        "narrowed": (
            "class A:\n    a = 1\nimport x\ndef f(a: A):\n    if isinstance(a, x.B): a.size\n",
        ),
        "chosen base": ("import x\nclass A(x.B if x else x.C):\n" + USE,),
        "a library's base comes first": (
            "import x\nclass B:\n    b = 1\nclass C:\n    b: B\nclass A(x.D, C): ...\nA().b.size\n",
        ),
    }
)
def test_members_that_cannot_be_seen(text):
    assert in_file("a.py", None, text) == []


@table(
    {
        "on self": ("class A:\n" + USE, 3),
        "in a base whose heirs lack it too": ("class Base:\n" + USE + "class A(Base): ...\n", 3),
        "while its own fields are set": (
            "from dataclasses import fields\nclass A:\n    def g(self):\n"
            "        for f in fields(self): setattr(self, f.name, 1)\n" + USE,
            6,
        ),
        "on cls": ("class A:\n    @classmethod\n    def f(cls): cls.size\n", 3),
        "beside a built-in base": ("class A(Exception):\n" + USE, 3),
        "while reading __dict__": ("class A:\n    def g(self): self.__dict__.copy()\n" + USE, 4),
        "in a pattern": ("import enum\nclass A(enum.Enum): ...\nmatch 1:\n    case A.B: ...\n", 4),
        "while another object is filled": (
            "import os\nclass A:\n    def g(self): vars(os).update({})\n" + USE,
            5,
        ),
        "while searching __dict__": ("class A:\n    def g(self): 'a' in self.__dict__\n" + USE, 4),
        "on a class whose heir has it": ("class A: ...\nclass B(A):\n    size = 1\nA.size\n", 4),
        "on a field that the body declares": (
            "class B:\n    b = 1\nclass A:\n    b: B\n    def f(self, b): self.b = b\nA().b.size\n",
            6,
        ),
    }
)
def test_invented_members(text, line):
    assert in_file("a.py", None, text) == [f"undefined-name:{line}"]


def test_a_test_that_replaces_a_method_does_not_stand_in_for_it():
    before = {
        "cart.py": CART,
        "a.py": "import cart\ncart.Cart().add()\n",
        "test_a.py": "def test(cart):\n    cart.add = print\n",
    }
    assert findings(before, {"cart.py": RENAMED}) == ["undefined-name a.py:2"]


SETTER = "    def set(self, name): setattr(self, name, print)\n"
USER = "class A:\n    def f(self): self.size()\n"
METHOD = "    def size(self): ...\n"


@table(
    {
        "new with the removal": (USER + METHOD, []),
        "there all along": (USER + METHOD + SETTER, ["undefined-name:2"]),
    }
)
def test_setattr_beside_a_removed_method(before, expected):
    assert in_file("a.py", before, USER + SETTER) == expected


def test_a_common_name_is_followed_through_the_names_that_lead_to_its_class():
    before = {f"other{n}.py": "def f(a):\n    a.add()\n" + "#" * 9000 for n in range(9)} | {
        "cart.py": CART,
        "shop.py": "from cart import Cart\ndef basket() -> Cart: ...\n",
        "a.py": "import shop\nshop.basket().add()\n",
    }
    assert findings(before, {"cart.py": RENAMED}) == ["undefined-name a.py:2"]


def test_setattr_may_supply_a_removed_attribute():
    user = "class A:\n    def f(self): self.size\n" + SETTER
    assert in_file("a.py", user + "    size = 1\n", user) == []
