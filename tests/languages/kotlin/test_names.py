"""Names, members and calls, and what may supply them unseen."""

from tests.projects.kotlin import FILES
from tests.support import findings, table

UNDEFINED, CALL = "undefined-name", "broken-call"
PROJECT = {
    "build.gradle.kts": 'android {\n    namespace = "app"\n}\n',
    "app/ui/B.kt": """\
package app.ui

open class B {
    fun m(a: Int, b: Int = 0) {}
}

class C(val n: Int) : B()

fun each(step: Int = 1, act: () -> Unit) {}
""",
    "app/ui/Old.java": "package app.ui;\nclass Old {}\n",
}


@table(
    {
        "a local that nothing declares": ("b.m(lost)", UNDEFINED),
        "a name in a string": ('println("a $lost")', UNDEFINED),
        "a name from a lambda's receiver": ("buildString { append(1) }", ""),
        "a class without its import": ("b.run { Instant.now() }", UNDEFINED),
        "a class by its full name": ("java.time.Instant.now()", ""),
        "a class in Java": ("Old()", ""),
        "a generated class of another package": ("BuildConfig.DEBUG", UNDEFINED),
        "a class that may be generated": ("MainBinding.inflate()", ""),
        "an invented method": ("b.other()", UNDEFINED),
        "an extension of every type": ("b.let { it }", ""),
        "a smart cast": ("if (b is C) b.n", ""),
        "a default": ("b.m(a = 1)", ""),
        "too few arguments": ("b.m(b = 1)", CALL),
        "a trailing lambda": ("each { }; each(2) { }", ""),
        "a lambda left out": ("each(2)", CALL),
        "a constructor": ("C()", CALL),
        "a local twice": ("val c = 1; val c = 2", "duplicate-definition"),
    }
)
def test_a_new_file(code, rule):
    after = {"app/ui/A.kt": f"package app.ui\nfun f(b: B) {{\n    {code}\n}}\n"}
    assert findings(PROJECT, after) == [f"{rule} app/ui/A.kt:3"] * bool(rule)


@table(
    {
        "the module's namespace": ("app/A.kt", "package app\nval a = R.id.a\n"),
        "a library's wildcard": ("A.kt", "import lib.*\nval a = thing(Instant.now())\n"),
        "a library's base": ("A.kt", "import lib.Base\nclass A : Base() {\n  val a = size\n}\n"),
        "an expected default": ("A.kt", "actual fun f(a: Int) {}\nval a = f()\n"),
        "a script": ("a.kts", "val a = project.name\n"),
    }
)
def test_a_name_is_supplied(path, code):
    assert findings(PROJECT, {path: code}) == []


def test_a_local_is_lost_to_a_lambda():
    code = "fun f() {\n    val total = 1\n    run { println(total) }\n}\n"
    after = {"A.kt": code.replace("    val total = 1\n", "")}
    assert findings(PROJECT | {"A.kt": code}, after) == ["undefined-name A.kt:2"]


@table(
    {
        "a function behind a wildcard": ("stock/Rates", "fine", "toll", "Bill"),
        "an imported class": ("stock/Book", "Genre", "Sort", "Manager"),
        "an inherited property": ("desk/Clerk", "taken", "held", "Manager"),
        "a companion's function": ("stock/Shelf", "vacant()", "vacant(size: Int)", "Manager"),
    }
)
def test_a_change_breaks_another_file(name, old, new, user):
    path = f"src/library/{name}.kt"
    found = findings(FILES, {path: FILES[path].replace(old, new)})
    assert {f.split()[1].partition(":")[0] for f in found} == {f"src/library/desk/{user}.kt"}
