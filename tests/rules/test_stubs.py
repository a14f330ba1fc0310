"""A working body that became a stub."""

from tests.support import findings, in_file, table

WARNING, ERROR = ["elided-code?:2"], ["elided-code:2"]
WORK = "    paid = [row for row in rows if row.paid]\n    return sum(row.cents for row in paid)\n"
TOTAL = "def total(rows):\n"


@table(
    {
        "still works": ("    # TODO: implement refunds\n    return sum(rows)\n", []),
        "a constant with no promise": ("    return 0\n", []),
        "a table": ("    # For now\n    return [\n        1,\n        2,\n    ]\n", []),
        "says why it is empty": ("    # The ledger adds them up.\n    pass\n", []),
        "a docstring says why": ('    """A hook for subclasses."""\n', []),
        "retired": ('    raise NotImplementedError("no longer supported")\n', []),
        "to be deleted": ("    # TODO: remove in 3.0\n    pass\n", []),
        "kept for now": ("    # Kept for now, for compatibility\n    pass\n", []),
        "switched off for now": ("    # Disabled for now\n    return 0\n", []),
        "left to subclasses": ('    raise NotImplementedError("override")\n', []),
        "an error with a reason": ('    raise NotImplementedError("use sum instead")\n', []),
        "another error": ('    # For now\n    raise PermissionError("total")\n', []),
        "about placeholders": ("    # The form draws the placeholder text\n    return 0\n", []),
        "about things to do": ("    # Todo items cost nothing\n    return 0\n", []),
        "a placeholder for subclasses": ("    # Placeholder for subclasses\n    pass\n", []),
        "with any message": ('    raise NotImplementedError("comes next week")\n', WARNING),
        "nothing for now": ("    # For now, do nothing\n    pass\n", ERROR),
        "pass": ("    pass\n", WARNING),
        "dots": ("    ...\n", WARNING),
        "a bare return": ("    return\n", WARNING),
        "a docstring": ('    """Add up the rows."""\n', WARNING),
        "a linter's comment": ("    pass  # pragma: no cover\n", WARNING),
        "not implemented": ("    raise NotImplementedError\n", WARNING),
        "not implemented yet": ('    raise RuntimeError("total is not implemented")\n', WARNING),
        "commented out": (WORK.replace("    ", "    # ") + "    pass\n", ["elided-code?:4"]),
        "a promise": ("    # TODO: implement\n    pass\n", ERROR),
        "a promise on its line": ("    return []  # placeholder\n", ERROR),
        "a promise in a docstring": ('    """Stub."""\n    return None\n', ERROR),
        "for now": ("    # Return zero for now\n    return 0\n", ERROR),
        "a real one": ("    # In a real implementation, add them\n    return True\n", ERROR),
        "a promise and an excuse": ("    # TODO: implement; it was removed\n    pass\n", ERROR),
        "a placeholder, reported once": ("    # ... existing code ...\n    pass  # TODO\n", ERROR),
    }
)
def test_a_new_body(body, expected):
    assert in_file("a.py", TOTAL + WORK, TOTAL + body) == expected


METHOD = "    def total(self, rows):\n"
INNER = WORK.replace("    ", "        ")
PASS, TODO = "        pass\n", "        pass  # TODO\n"
CART = "class Cart:\n" + METHOD
ABC = "from abc import abstractmethod\n"
PROTOCOL = "from typing import Protocol\nclass Cart(Protocol):\n" + METHOD
CHILD = "class Big(Cart):\n" + METHOD + "        return len(rows)\n"
SETTER = (
    "class A:\n    @property\n    def x(self):\n{}    @x.setter\n    def x(self, v):\n{}"
).format


@table(
    {
        "new": ("x = 1\n", TOTAL + "    pass  # TODO\n", []),
        "a stub already": (TOTAL + "    pass\n", TOTAL + "    ...  # TODO\n", []),
        "trivial already": (TOTAL + "    return 0\n", TOTAL + "    pass  # TODO\n", []),
        "abstract": (
            ABC + CART + INNER,
            ABC + "class Cart:\n    @abstractmethod\n" + METHOD + PASS,
            [],
        ),
        "a protocol": (PROTOCOL + INNER, PROTOCOL + "        ...\n", []),
        "deprecated": (
            "import w\n" + TOTAL + WORK,
            "import w\n@w.deprecated\n" + TOTAL + "    pass\n",
            [],
        ),
        "deprecated earlier": (
            TOTAL + '    """Deprecated."""\n' + WORK,
            TOTAL + '    """Deprecated."""\n',
            [],
        ),
        "moved": (CART + INNER, CART + TODO + "def add(rows):\n" + WORK, []),
        "a subclass has it": (CART + INNER + CHILD, CART + PASS + CHILD, []),
        "a double": (
            "class FakeCart:\n" + METHOD + INNER,
            "class FakeCart:\n" + METHOD + TODO,
            [],
        ),
        "only the docstring is left": (
            TOTAL + '    """Add."""\n' + WORK,
            TOTAL + '    """Add."""\n',
            WARNING,
        ),
        "an old comment is no promise": (
            TOTAL + "    # TODO: refunds\n" + WORK,
            TOTAL + "    # TODO: refunds\n    pass\n",
            ["elided-code?:3"],
        ),
        "a promise above": (TOTAL + WORK, "# TODO\n" + TOTAL + "    pass\n", ["elided-code:3"]),
        "a promise for the code before": (
            "x = 1\n" + TOTAL + WORK,
            "x = 1  # TODO\n" + TOTAL + "    pass\n",
            ["elided-code?:3"],
        ),
        "new parameters": (TOTAL + WORK, "def total(rows, tax):\n    pass\n", WARNING),
        "one of two accessors": (
            SETTER("        return id(self)\n", "        print(v)\n"),
            SETTER("        return id(self)\n", PASS),
            ["elided-code?:7"],
        ),
    }
)
def test_which_functions_count(before, after, expected):
    assert in_file("a.py", before, after) == expected


@table({path: (path,) for path in "a.pyi test_a.py tests/util.py conftest.py mocks/a.py".split()})
def test_files_where_stubs_belong(path):
    assert in_file(path, TOTAL + WORK, TOTAL + "    pass  # TODO\n") == []


def test_a_method_rewritten_in_another_file():
    after = {"a.py": CART + PASS, "b.py": "from a import Cart\n" + CHILD}
    assert findings({"a.py": CART + INNER}, after) == []


FUNCTIONS = {
    "a.js": "function f(a) {\n%s\n}\n",
    "arrow.ts": "export const f = async (a: A) => {\n%s\n};\n",
    "method.tsx": "class A { f(a: A) {\n%s\n} }\n",
    "member.js": "module.exports = { f: function (a) {\n%s\n} };\n",
    "route.js": "require('app').get('/a', (a) => {\n%s\n});\n",
    "it.js": "it('adds', (a) => {\n%s\n});\n",
    "constructor.ts": "class A { constructor(private a: A) {\n%s\n} }\n",
    "a.go": "package a; func f(a interface{ Run(int) }) (any, error) {\n%s\n}\n",
    "a.rs": "struct A; impl A { fn f(a: &str) {\n%s\n} }\n",
    "marked.rs": "#[test] fn f(a: &str) {\n%s\n}\n",
    "A.java": "class A { Object f(Runner a) {\n%s\n} }\n",
    "a.cs": "class A { object F(B a) {\n%s\n} }\n",
    "a.php": "<?php function f($a) {\n%s\n}\n",
    "a.rb": "def f(a)\n%s\nend\n",
    "a.kt": "fun f(a: A) {\n%s\n}\n",
    "a.swift": "func f(a: A) {\n%s\n}\n",
}
EMPTY = ["elided-code?:1"]


@table(
    {
        f"{path}: {body}": (path, body, expected)
        for path, body, expected in [
            ("a.js", "// Nothing is cached.", []),
            ("a.js", "return a.size; // for now", []),
            ("a.js", "return `${a}`; // for now", []),
            ("it.js", "// TODO", []),
            ("constructor.ts", "", []),
            ("a.go", "return nil, nil", []),
            ("a.go", 'panic("unreachable")', []),
            ("marked.rs", "todo!()", []),
            ("A.java", 'throw new UnsupportedOperationException("this list is frozen");', []),
            ("A.java", "return new A(); // for now", []),
            ("a.rb", "raise NotImplementedError if a", []),
            ("a.js", "", EMPTY),
            ("a.js", 'throw new Error("not implemented");', WARNING),
            ("a.js", "// TODO: implement", ERROR),
            ("arrow.ts", "// placeholder\nreturn [];", ERROR),
            ("method.tsx", "return null; // stub", ERROR),
            ("member.js", "/* TODO */", ERROR),
            ("route.js", "// TODO", ERROR),
            ("constructor.ts", "// TODO", ERROR),
            ("a.go", 'panic("TODO")', WARNING),
            ("a.go", "// TODO: implement\nreturn nil, nil", ERROR),
            ("a.go", "// TODO\n_ = a\nreturn nil, nil", ERROR),
            ("a.rs", "// TODO\nlet _ = a;", ERROR),
            ("A.java", "// TODO\n/*\n  a.Run(1);\n*/\nreturn null;", ERROR),
            ("A.java", 'throw new UnsupportedOperationException("Not supported yet.");', WARNING),
            ("a.rs", "todo!()", WARNING),
            ("a.rs", "unimplemented!();", WARNING),
            ("a.rs", 'Err("not implemented")', WARNING),
            ("a.rs", "// For now\nOk(Vec::new())", ERROR),
            ("A.java", "throw new UnsupportedOperationException();", WARNING),
            ("A.java", "// TODO Auto-generated method stub\nreturn null;", ERROR),
            ("a.cs", "throw new NotImplementedException();", WARNING),
            ("a.cs", "// TODO\nreturn null;", ERROR),
            ("a.php", "throw new Exception('Not implemented');", WARNING),
            ("a.php", "// TODO\nreturn [];", ERROR),
            ("a.rb", "", EMPTY),
            ("a.rb", "raise NotImplementedError", WARNING),
            ("a.rb", "# TODO\nnil", ERROR),
            ("a.kt", "TODO()", WARNING),
            ("a.kt", "// TODO\nreturn null", ERROR),
            ("a.swift", 'fatalError("not implemented")', WARNING),
            ("a.swift", "// TODO\nreturn nil", ERROR),
        ]
    }
)
def test_other_languages(path, body, expected):
    work = "$a->run(1);" if path.endswith(".php") else "a.Run(1);"
    assert in_file(path, FUNCTIONS[path] % work, FUNCTIONS[path] % body) == expected


@table(
    {
        "an arrow with no block": (
            "a.js",
            "const f = (a) => a.run();\n",
            "const f = (a) => null; // TODO\n",
            ["elided-code:1"],
        ),
        "an overload": (
            "A.java",
            "class A {\nvoid f() {\n}\nvoid f(int a) {\na++;\n}\n}\n",
            "class A {\nvoid f() {\n}\nvoid f(int a) {\n}\n}\n",
            ["elided-code?:4"],
        ),
        "minified, with the names dealt anew": (
            "bundle.js",
            "function a(){}function b(c){return c.run()}\n",
            "function b(){}function d(c){return c.go()}\n",
            [],
        ),
        "minified, as the only function in another": (
            "bundle.js",
            "function a(){}function b(){function c(d){d.run()}return c}\n",
            "function a(){}function b(){function c(){}return c}\n",
            [],
        ),
        "one line inside another function": (
            "a.js",
            "function a() {\n  function b(c) { c.run(); }\n  return b;\n}\n",
            "function a() {\n  function b(c) {}\n  return b;\n}\n",
            ["elided-code?:2"],
        ),
        "a new receiver": (
            "a.go",
            "package a\ntype A int\ntype B int\nfunc (a A) f() {\nprintln(a)\n}\n",
            "package a\ntype A int\ntype B int\nfunc (b B) f() {\n}\n",
            [],
        ),
    }
)
def test_finding_the_old_function(path, before, after, expected):
    assert in_file(path, before, after) == expected
