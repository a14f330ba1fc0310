"""Names, members and calls within one file."""

from tests.support import in_file, report_on, table

UNDEFINED, CALL, TWICE = ["undefined-name:1"], ["broken-call:1"], ["duplicate-definition:1"]
B = " class B { int n; void m(int a) {} }"


@table(
    {
        "a type that an absent file may hold": ("class A { Loan a = Loans.first(); }", []),
        "a package in an expression": ("class A { int a = org.x.Y.z(); }", []),
        "a library's wildcard": ("import org.x.*; class A { Set a; }", []),
        "the JDK's wildcard": ("import java.util.*; class A { Set a; }", []),
        "a static wildcard": ("import static org.x.Y.*; class A { int a = b(c); }", []),
        "a module import": ("import module java.base; class A { Set a; }", []),
        "a compact program": ("class A { Set a; } void main() {}", []),
        "a library's superclass": ("class A extends org.x.Y { int a = b(c); }", []),
        "a JDK superclass": ("class A extends Exception { Object a = getCause(); }", []),
        "Object's methods": ("class A { int a = hashCode(); }", []),
        "an enum's methods": ("enum A { X; int a = values().length + X.ordinal(); }", []),
        "a record": ("record A(int a) { A { a++; } int f() { return new A(a).a(); } }", []),
        "a type parameter": ("class A<B> { void f(B b) { b.hashCode(); b.other(); } }" + B, []),
        "an array": ("class A { int f(B b[], B... c) { return b.length + c.length; } }" + B, []),
        "a local declared later": ("class A { B b; void f() { b.m(1); A b; } }" + B, []),
        "a local declared after a class": (
            "class A { B b; void f() { new Object() { int a = b.n; }; A b; } }" + B,
            [],
        ),
        "a pattern after its test": (
            "class A { void f(Object o) { while (!(o instanceof B b)) {} b.m(1); } }" + B,
            [],
        ),
        "labels": ("class A { void f() { out: for (;;) { continue out; } } }", []),
        "an annotation's key": ('@Deprecated(since = "1") class A {}', []),
        "an anonymous class's own method": (
            "class A { int a = new B() { int g() { return n; } }.g(); }" + B,
            [],
        ),
        "a private field is not inherited": (
            "class A { private A b; void f(B b) { new A() { int a = b.n; }; } }" + B,
            [],
        ),
        "a private overload": (
            "class A extends B { private void m() {} } class C extends A { { m(1); } }" + B,
            [],
        ),
        "an inner class of a value": (
            "class A { void f(X x) { x.new Set() { int a = b; }; } }",
            [],
        ),
        "an interface's default": ("class A implements X { int a = X.super.f(); }", []),
        "Lombok": ("@lombok.Data class A { int a; int b = new A(1).getA(); }", []),
        "extension methods": ("@ExtensionMethod(X.class) class A { { new B().more(); } }" + B, []),
        "a variable count": ("class A { void f(int... a) { f(); f(1, 2); } }", []),
        "a receiver parameter": ("class A { void f(A this) { f(); } }", []),
        "a record's accessor overrides": (
            "record A(int a) { @Override public int a() { return a; } }",
            [],
        ),
        "overriding the JDK": ("class A { @Override public int hashCode() { return 1; } }", []),
        "implemented by a superclass": (
            "interface I { void m(int a); } class A extends B implements I {}" + B,
            [],
        ),
        "implemented by each constant": (
            "interface I { void m(); } enum A implements I { X { public void m() {} } }",
            [],
        ),
        "implemented by a library": (
            "interface I { void m(); } class A extends X implements I {}",
            [],
        ),
        "overloads": ("class A { int f; void f(int a) {} void f(long a) {} }", []),
        "locals of two blocks": ("class A { void f() { { int a; } int a; } }", []),
        "unnamed locals": ("class A { void f() { int _ = 1; int _ = 2; } }", []),
        "one name in two patterns": (
            "class A { void f(Object o) { if (o instanceof B b) {} B b; } }" + B,
            [],
        ),
        "an inferred local": ("class A { void f() { var b = new B(); b.m(1); } }" + B, []),
        "a field of an outer superclass": (
            "class A extends B { class In { int a = A.super.n; } }" + B,
            [],
        ),
        "a mended constructor": ("class A extends X { A() { int a = 1; super(a); } }", []),
        "bases in a circle": (
            "class A extends C { private int a; } class C extends A { private int a; }"
            " class D extends A { int b = a; }",
            UNDEFINED,
        ),
        "never imported": ("class A { Set a; }", UNDEFINED),
        "never imported, as a receiver": ("class A { Object a = Arrays.asList(); }", UNDEFINED),
        "another JDK package": ("import java.io.*; class A { Set a; }", UNDEFINED),
        "a local out of scope": ("class A { int f() { { int a; } return a; } }", UNDEFINED),
        "a method": ("class A implements Runnable { public void run() { g(); } }", UNDEFINED),
        "a member": ("class A { int f(B b) { return b.size; } }" + B, UNDEFINED),
        "a method reference": ("class A { Object a = B::gone; }" + B, UNDEFINED),
        "a case": ("enum A { X; void f(A a) { switch (a) { case Y: } } }", UNDEFINED),
        "too few arguments": ("class A extends B { { m(); } }" + B, CALL),
        "an implied `super()`": ("class A { A(int a) {} } class C extends A {}", CALL),
        "a constant's arguments": ("enum A { X(1) }", CALL),
        "overriding nothing": ("class A { @Override void f() {} }", CALL),
        "overriding another count": ("class A extends B { @Override void m() {} }" + B, CALL),
        "an abstract method left out": ("interface I { void m(); } class A implements I {}", CALL),
        "a method twice": ("class A { void f(int a) {} void f(int b) {} }", TWICE),
        "a local over a parameter": ("class A { void f(int a) { int a; } }", TWICE),
        "a private top-level class": ("private class A {}", ["syntax-error:1"]),
    }
)
def test_a_new_file(text, expected):
    assert in_file("A.java", None, text + "\n") == expected


@table(
    {
        "from java.lang": ("import java.lang.Long;\n", "class A { Long a; }\n", []),
        "from its own package": ("import a.B;\n", "import a.*;\nclass A { B b; }\n", []),
        "perhaps inherited": ("import a.C.B;\n", "class A extends C { B b; }\n", []),
        "a subclass beside a wildcard": (
            "import a.B;\n",
            "import c.*; class A extends C { B b; }\n",
            [],
        ),
        "a subclass beside a module": (
            "import a.B;\n",
            "import module a; class A extends C { B b; }\n",
            [],
        ),
        "in a subclass": ("import a.B;\n", "class A extends C { B b; }\n", ["dropped-import:1"]),
        "an annotation": ("import a.B;\n", "@B class A {}\n", ["dropped-import:1"]),
        "a wildcard": ("import java.util.*;\n", "class A { Set a; }\n", ["dropped-import:1"]),
        "a method": ("import static a.B.f;\n", "class A { int a = f(); }\n", ["dropped-import:1"]),
    }
)
def test_removing_an_import(line, rest, expected):
    assert in_file("A.java", line + rest, rest) == expected


def test_the_help_gives_the_import():
    (found,) = report_on({}, {"A.java": "class A { Set a; }\n"}).findings
    assert found.help == "add `import java.util.Set;`"
