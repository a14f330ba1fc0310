"""Names of the standard library."""

from tests.support import findings, report_on, table

MOD = {"go.mod": "module x.io/m\n\ngo 1.22\n"}


def using(path, body, head=""):
    return {"a.go": f'{head}package a\nimport "{path}"\nfunc f() {{ {body} }}\n'}


STRIP = using("strings", 'strings.Strip("")')


@table(
    {
        "a function": ("strings", 'strings.TrimSpace("")'),
        "a second major version": ("math/rand/v2", "rand.IntN(2)"),
        "a port that the lists leave out": ("syscall", "syscall.NewError()"),
        "a package with no list": ("syscall/js", "js.Global()"),
        "the compiler's own": ("unsafe", "_ = unsafe.Sizeof(1)"),
        "an experiment": ("encoding/json", "var _ json.Options"),
        "a promoted method": ("testing", "var t *testing.T; t.Helper()"),
        "a promoted field": ("runtime", "var r runtime.BlockProfileRecord; _ = r.Stack0"),
        "an embedded type": ("bufio", "var b bufio.ReadWriter; b.Reader.Peek(1); b.Peek(1)"),
        "an alias": ("os", "var e os.PathError; _ = e.Op"),
        "a map's key": ("net/http", 'k := ""; _ = http.Header{k: nil}'),
        "a conversion": ("time", "time.Duration(1).Hours()"),
        "a second result": ("context", "_, stop := context.WithCancel(nil); stop()"),
    }
)
def test_real_names(path, body):
    assert findings(MOD, using(path, body)) == []


@table(
    {
        "a function": ("strings", 'strings.Strip("")', "broken-import"),
        "a name of the other major version": ("math/rand/v2", "rand.Intn(2)", "broken-import"),
        "a method": ("strings", "var b strings.Builder; b.Append()", "undefined-name"),
        "a key": ("net/http", '_ = http.Server{Address: ""}', "undefined-name"),
        "of a result": ("net/http", 'r, _ := http.Get(""); r.Body.Text()', "undefined-name"),
        "of a variable": ("os", "os.Stdout.Flush()", "undefined-name"),
    }
)
def test_invented_names(path, body, rule):
    assert findings(MOD, using(path, body)) == [f"{rule} a.go:3"]


@table(
    {
        "a newer Go": ({"go.mod": "module m\ngo 1.99.0\n"}, STRIP, ["warning"]),
        "a newer toolchain": (MOD | {"go.work": "toolchain go1.99rc1\n"}, STRIP, ["warning"]),
        "no module": ({}, STRIP, ["warning"]),
        "a tag": (MOD, using("os", "os.New()", "//go:build go1.99\n\n"), ["warning"]),
        "a platform": (MOD, using("os", "os.New()", "//go:build linux\n\n"), ["error"]),
        "the library itself": ({"go.mod": "module std\n\ngo 1.22\n"}, STRIP, []),
        "a compiler's tree": (MOD | {"src/runtime/a.go": "package runtime\n"}, STRIP, []),
    }
)
def test_another_go_may_have_more(before, after, expected):
    assert [finding.severity for finding in report_on(before, after).findings] == expected


def test_help_names_the_release_and_the_nearest_name():
    (finding,) = report_on(MOD, using("strings", 'strings.HasPrefixes("")')).findings
    assert "`HasPrefix`" in finding.help
    assert "Go 1." in finding.message + finding.help
