"""Names, members and calls, and what may supply them unseen."""

from tests.projects.csharp import FILES
from tests.support import findings, table

UNDEFINED, CALL, TWICE = "undefined-name", "broken-call", "duplicate-definition"
PROJECT = {"A.csproj": '<Project Sdk="Microsoft.NET.Sdk"></Project>'}
B = " class B { public int N; public void M(int a) {} }"


def body(code):
    return f"class A {{ void F(B b, object o) {{ {code} }} }}{B}"


@table(
    {
        "a local that nothing declares": (body("b.M(lost);"), UNDEFINED),
        "a local of another block": (body("{ int a = 1; } b.M(a);"), UNDEFINED),
        "a pattern after its test": (body("if (o is not B c) return; c.M(1);"), ""),
        "a local function further down": (body("G(); void G() {}"), ""),
        "a tuple taken apart": (body("var (c, d) = (1, 2); b.M(c + d);"), ""),
        "an anonymous type": (body("o = new { Size = 1, b.N };"), ""),
        "a local twice": (body("int c; int c;"), TWICE),
        "an invented method": (body("b.Other();"), UNDEFINED),
        "a library's extension": ("using Lib; " + body("b.Other();"), ""),
        "an own extension": (
            body("b.M();") + " static class E { public static void M(this B b) {} }",
            "",
        ),
        "a named argument in its place": ("class A { void F(int a, int b) => F(a: 1, 2); }", ""),
        "an argument under #if": (body("b.M(\n#if X\n1\n#endif\n);"), ""),
        "a pragma": ("class A {\n#pragma warning disable CS1998\n}", ""),
        "too few arguments": (body("b.M();"), CALL),
        "a wrong name for an argument": (body("b.M(c: 1);"), CALL),
        "an invented member in an initializer": (body("o = new B { Size = 1 };"), UNDEFINED),
        "a type without its using": (body("o = new StringBuilder();"), UNDEFINED),
        "a library's type": ("using Lib; " + body("o = new Thing();"), ""),
        "a library's base": ("using Lib; class A : Base { int F() => Size + size; }", ""),
        "a generated part": ("partial class A { void F() => InitializeComponent(); }", ""),
        "a static using": ("using static Lib.C; class A { int F() => G(); }", ""),
        "a required member": ("class A { public required int N; A F() => new A(); }", CALL),
        "a bare return": ("class A { int F() { return; } }", CALL),
        "a bare return in a task": ("using Lib; class A { async Task F() { return; } }", ""),
        "a bare return in a lambda": ("class A { object F() { return () => { return; }; } }", ""),
    }
)
def test_a_new_file(code, rule):
    assert findings(PROJECT, {"A.cs": code}) == [f"{rule} A.cs:1"] * bool(rule)


@table(
    {
        "a member of another part": ("Stock/Shelf.cs", "_books", "_all", "Stock/Shelf.Search.cs"),
        "a type in another project": ("Stock/Book.cs", "Genre", "Sort", "Desk/Manager.cs"),
        "an inherited field": ("Desk/Clerk.cs", "Taken", "Held", "Desk/Manager.cs"),
        "a new parameter": ("Stock/Shelf.cs", "Put(Book", "Put(int at, Book", "Desk/Manager.cs"),
    }
)
def test_a_change_breaks_another_file(path, old, new, user):
    found = findings(FILES, {path: FILES[path].replace(old, new)})
    assert {finding.split()[1].partition(":")[0] for finding in found} == {user}


def test_a_type_may_move_to_a_new_package():
    before = PROJECT | {"A.cs": "class A { B b; }", "B.cs": B}
    package = '<ItemGroup><PackageReference Include="B" /></ItemGroup></Project>'
    assert findings(before, {"B.cs": None}) == ["undefined-name A.cs:1"]
    project = PROJECT["A.csproj"].replace("</Project>", package)
    assert findings(before, {"B.cs": None, "A.csproj": project}) == []
