"""Names that lead to other files."""

from tests.support import findings, table

POM = {"pom.xml": "<project/>\n"}
USER = "src/a/User.java"
LOAN = {"src/a/Loan.java": "package a;\npublic class Loan { void renew() {} }\n"}
UNDEFINED = [f"undefined-name {USER}:2"]


@table(
    {
        "another source root": ({"test/a/Fine.java": "package a;\nclass Fine {}\n"}, "Fine", []),
        "a file of another name": ({"src/a/B.java": "package a;\nclass Fine {}\n"}, "Fine", []),
        "a folder of another name": ({"x/Fine.java": "package a;\nclass Fine {}\n"}, "Fine", []),
        "Kotlin": ({"kt/all.kt": "package a\nclass Fine\n"}, "Fine", []),
        "Kotlin's functions": ({"kt/fine.kt": "package a\nfun f() {}\n"}, "FineKt", []),
        "a schema": ({"all.proto": "message Fine {}\n"}, "Fine", []),
        "a generating build": ({"build.gradle": "apply plugin: 'com.android.library'\n"}, "R", []),
        "a processor": ({"src/a/Fine.java": "package a;\n@x.Entity class Fine {}\n"}, "QFine", []),
        "a processor of a nested type": (
            {"src/a/All.java": "package a;\nclass All { @x.Value interface Fine {} }\n"},
            "ImmutableFine",
            [],
        ),
        "a nested type without a processor": (
            {"src/a/All.java": "package a;\n@x.Value class All { interface Fine {} }\n"},
            "ImmutableFine",
            UNDEFINED,
        ),
        "a library's package": ({}, "org.x.Fine", []),
        "an ignored file": ({".gitignore": "*Gen.java\n"}, "FineGen", []),
        "other files are ignored": ({".gitignore": "*Gen.java\n"}, "Fine", UNDEFINED),
        "no such type": ({}, "Fine", UNDEFINED),
        "not imported": ({"src/b/Fine.java": "package b;\nclass Fine {}\n"}, "Fine", UNDEFINED),
        "Kotlin's other package": ({"kt/f.kt": "package b\nobject Fine\n"}, "Fine", UNDEFINED),
    }
)
def test_using_a_type(others, name, expected):
    assert findings(POM | others, {USER: f"package a;\nclass User {{ {name} x; }}\n"}) == expected


@table(
    {
        "turned into Kotlin": (
            {"src/a/Loan.java": None, "a/Loan.kt": "package a\nclass Loan\n"},
            [],
        ),
        "left to a dependency": ({"src/a/Loan.java": None, "pom.xml": "<project></project>\n"}, []),
        "deleted": ({"src/a/Loan.java": None}, UNDEFINED),
        "moved to another package": (
            {
                "src/a/Loan.java": None,
                "src/b/Loan.java": "package b;\npublic class Loan { void renew() {} }\n",
            },
            UNDEFINED,
        ),
        "its method renamed": (
            {"src/a/Loan.java": "package a;\npublic class Loan { void extend() {} }\n"},
            [f"broken-call {USER}:3"],
        ),
        "an abstract method added": (
            {
                "src/a/Loan.java": "package a;\nabstract class Loan { void renew() {} abstract void end(); }\n"
            },
            [f"broken-call {USER}:2"],
        ),
    }
)
def test_changing_a_superclass(change, expected):
    user = "package a;\nclass User extends Loan {\n@Override void renew() {} }\n"
    assert findings(POM | LOAN | {USER: user}, change) == expected


def test_a_package_that_a_library_shares():
    before = "package a;\nclass User { Fine a; }\n"
    assert findings(POM | {USER: before}, {USER: before.replace("a; }", "a; Fee b; }")}) == []


def test_a_sample_that_is_not_compiled():
    assert findings(POM, {"src/test/resources/A.java": "class A { Set a; }\n"}) == []


def test_a_package_whose_other_files_use_a_library():
    peer = {"src/a/Peer.java": "package a;\nclass Peer extends Fine {}\n"}
    assert findings(POM | peer, {USER: "package a;\nclass User { Fee b; }\n"}) == []


def test_a_class_that_is_put_in_the_package_of_a_library():
    guest = "package org.x.y;\nclass Spy { Hidden a; }\n"
    assert findings(POM | LOAN, {"src/org/x/y/Spy.java": guest}) == []


@table(
    {
        "a wildcard's overload": (
            "import static b.Base.f; import static org.x.Y.*; class User { { f(1); } }",
            [],
        ),
        "a method that is not inherited": (
            "class User { void g(int a) {} class In extends b.Base { { g(1); } } }",
            [],
        ),
        "a field that is not inherited": (
            "class User { User next; int n; class In extends b.Base { int m = next.n; } }",
            [],
        ),
        "no overload": (
            "import static b.Base.f; class User { { f(1); } }",
            [f"broken-call {USER}:2"],
        ),
    }
)
def test_members_from_another_package(text, expected):
    base = "package b;\npublic class Base { Base next; public static void f() {} void g() {} }\n"
    assert findings({"src/b/Base.java": base}, {USER: f"package a;\n{text}\n"}) == expected


def test_a_class_that_two_modules_declare():
    twins = {
        "one/b/Fine.java": "package b;\npublic class Fine { public int one; }\n",
        "two/b/Fine.java": "package b;\npublic class Fine { public int two; }\n",
    }
    user = "package a;\nimport b.*;\nclass User { Fine f; int n = f.one + f.two; }\n"
    assert findings(POM | twins, {USER: user}) == []


def test_a_peer_that_stops_parsing_is_the_one_finding():
    change = {
        "src/a/Loan.java": "package a;\npublic class Loan { void renew() { int a = ; } }\n",
        USER: "package a;\nclass User { Loan a; }\n",
    }
    assert findings(POM | LOAN, change) == ["syntax-error src/a/Loan.java:2"]


def test_a_missing_superclass_is_reported_once():
    user = "package a;\nclass User extends Fine {\nUser() { super(1); } }\n"
    assert findings(POM, {USER: user}) == UNDEFINED


@table(
    {
        "commented out": ("<module>core</module><!--<module>mock</module>-->", "?"),
        "listed": ("<module>core</module><module>mock</module>", ""),
        "listed by its file": ("<module>./mock/pom.xml</module>", ""),
    }
)
def test_a_module_that_maven_leaves_out_only_warns(modules, doubt):
    before = {
        "pom.xml": f'<project xmlns="urn:pom"><modules>{modules}</modules></project>\n',
        "mock/pom.xml": "<project/>\n",
        "core/a/Loan.java": "package a;\nclass Loan { void renew() {} }\n",
        "mock/a/Fake.java": "package a;\nclass Fake { void f(Loan l) { l.renew(); } }\n",
    }
    after = {"core/a/Loan.java": "package a;\nclass Loan {}\n"}
    assert findings(before, after) == [f"undefined-name{doubt} mock/a/Fake.java:2"]


@table({"a new annotation": ("@x.Bean @x.Mapper", []), "the old one": ("@x.Bean", UNDEFINED)})
def test_a_deleted_class_that_a_processor_may_now_write(annotations, expected):
    source, written = "src/a/Fees.java", "src/a/FeesImpl.java"
    before = {
        source: "package a;\n@x.Bean interface Fees {}\n",
        written: "package a;\nclass FeesImpl {}\n",
        USER: "package a;\nclass User { FeesImpl x; }\n",
    }
    after = {source: f"package a;\n{annotations} interface Fees {{ }}\n", written: None}
    assert findings(POM | before, after) == expected


def test_a_class_of_the_jdk_that_imports_its_peer():
    files = {
        "java/util/Stack.java": "package java.util;\npublic class Stack { int depth; }\n",
        "java/util/Pile.java": "package java.util;\nimport java.util.Stack;\n"
        "class Pile extends Stack { int a = depth;\nint b = width; }\n",
    }
    assert findings({}, files) == ["undefined-name java/util/Pile.java:4"]
