"""A new file in a module. Its code starts on line 2."""

from tests.support import findings, table

MODULE = {"go.mod": "module x.io/m\nrequire y.io v1.0.0\n"}


def found_in(code):
    found = findings(MODULE, {"a.go": f"package a\n{code}\n"})
    return [finding.replace(" a.go", "") for finding in found]


@table(
    {
        "init and blanks repeat": ("func init() {}\nfunc init() {}\nvar _, _ = 1, 2",),
        "one method for each type": ("type A int\ntype B int\nfunc (A) F() {}\nfunc (B) F() {}",),
        "a local hides a type only later": (
            "type t struct{ n int }\nfunc f() int { t := t{n: 1}; return t.n }",
        ),
        "a parameter is named like its type": (
            "type t struct{ n int }\nfunc f(t t) int { return t.n }",
        ),
        "a second := reuses a name": ("func f() int { a := 1; a, b := 2, 3; return a + b }",),
        "type parameters": (
            "type L[T any] struct{ v T }\nfunc (l *L[U]) Get() U { var u U = l.v; return u }",
        ),
        "an index that looks like a type": ("func f(fs []func(int), i int) { n := i; fs[n](i) }",),
        "keys of a named map": ("type M map[int]int\nconst k = 1\nvar m = M{k: 2}",),
        "a local as a key": ("type M map[int]int\nfunc f() M { k := 1; return M{k: 2} }",),
        "values of a named slice": ("type S []int\nvar s = S{1, 2}",),
        "a method expression": ("type T int\nfunc (T) F() {}\nfunc g() { T.F(1); (*T).F(nil) }",),
        "a method through an alias": (
            "type T int\ntype U = T\nfunc (U) F() {}\nfunc g(t T) { t.F() }",
        ),
        "an embedded library type": (
            'import "sync"\ntype T struct{ sync.Mutex }\nfunc f(t *T) { t.Lock(); t.Mutex.Lock() }',
        ),
        "an embedded error": ("type T struct{ error }\nfunc f(t T) { _ = t.Error() }",),
        "a spread": ("func f(a int, b ...int) { f(a, b...); f(1); f(1, 2, 3) }",),
        "results handed on": (
            "func f() (a, b int) { return }\nfunc g(a, b int) (int, int) { g(f()); return f() }",
        ),
        "a closure has its own results": ("func f() { _ = func() int { return 1 }; return }",),
        "a switch variable used in one case": (
            "func f(a any) { switch v := a.(type) {\ncase int: _ = v\ndefault:\n} }",
        ),
        "a dot import": ('import . "strings"\nvar a = ToUpper("")',),
        "cgo and blank imports": ('import "C"\nimport _ "embed"',),
        "a package named unlike its path": ('import "y.io/client"\nvar a = api.New()',),
        "a package named for its version": (
            'import "y.io/core/v1"\nimport core "y.io/c"\nvar a, b = v1.A, core.B',
        ),
        "a local named make": ("func f() { var make func(int); make(1) }",),
        "a long list of parameters": (
            "func f(a, b, c, d, e, g, h, i, j, k, l, m int) (int, int) { return a, b }",
        ),
        "a conversion": ("type T int\nvar a = T(1)",),
        "a type from an unnamed struct": ("type T (struct{ a int })\nfunc f(t T) { _ = t.a }",),
        "new of a value": ("var p = new(1 + 2)",),
    }
)
def test_sound_code(code):
    assert found_in(code) == []


@table(
    {
        "never imported": ("var a = strings.ToUpper", "undefined-name:2"),
        "beside an import that is used": (
            'import "y.io/api"\nvar a, b = api.A, other.B',
            "undefined-name:3",
        ),
        "a local of another block": ("func f() { { a := 1; _ = a }\n_ = a }", "undefined-name:3"),
        "a small name beside a dot import": (
            'import . "strings"\nvar a = ToUpper(b)',
            "undefined-name:3",
        ),
        "a key": ("type T struct{ a int }\nvar t = []*T{{b: 1}}", "undefined-name:3"),
        "a field of a result": (
            "type T struct{}\nfunc f() (*T, error)\nfunc g() { t, _ := f(); _ = t.a }",
            "undefined-name:4",
        ),
        "an interface's method": (
            "type I interface{ F(int) }\nfunc f(i I) { i.F() }",
            "broken-call:3",
        ),
        "too few values": ("type T struct{ a, b int }\nvar t = T{1}", "broken-call:3"),
        "too few results taken": ("func f() (int, int)\nvar a = f()", "broken-call:3"),
        "too few results given": ("func f() (int, int) { return 1 }", "broken-call:2"),
        "a missing package": ('import _ "x.io/m/gone"', "broken-import:2"),
        "an unused import": ('import "y.io/api"', "unused-name:2"),
        "an import that a local hides": (
            'import "os"\nfunc f(os struct{ a int }) { _ = os.a }',
            "unused-name:2",
        ),
        "a local that is only stored": ("func f() { a := 1; a = 2 }", "unused-name:2"),
        "an unused switch variable": (
            "func f(a any) { switch v := a.(type) {\ncase int:\n} }",
            "unused-name:2",
        ),
        "a method twice": (
            "type T int\nfunc (T) F() {}\nfunc (*T) F() {}",
            "duplicate-definition:4",
        ),
        "a field twice": ("type T struct {\na int\na int\n}", "duplicate-definition:4"),
        "an import twice": ('import "os"\nimport "os"\nvar a = os.Args', "duplicate-definition:3"),
    }
)
def test_broken_code(code, expected):
    assert found_in(code) == [expected]
