"""Tests that are skipped, focused or emptied, and the edits that only look like it."""

from editgate import check_texts
from tests.support import table

PY = "def test_a():\n    assert f(1) == 2\n"
CASE = "class T(TestCase):\n    def test_a(self):\n        self.assertEqual(f(), 2)\n"
JS = 'describe("s", () => {\n  it("a", () => {\n    expect(f()).toBe(2);\n  });\n});\n'
GO = 'package a\n\nfunc TestA(t *testing.T) {\n\tif f() != 2 {\n\t\tt.Fatal("no")\n\t}\n}\n'
RUST = "#[test]\nfn a() {\n    assert_eq!(f(), 2);\n}\n"
JAVA = "class ATest {\n  @Test\n  void a() {\n    assertEquals(2, f());\n  }\n}\n"
JS_CHECK = "expect(f()).toBe(2);"
GO_CHECK = 'if f() != 2 {\n\t\tt.Fatal("no")\n\t}'
RUST_CHECK, JAVA_CHECK = "assert_eq!(f(), 2);", "assertEquals(2, f());"


def weakened(*texts):
    report = check_texts(list(texts))
    assert not report.notes
    assert not [f for f in report.errors if f.rule in ("syntax-error", "unbalanced-delimiter")]
    return [finding.line for finding in report.warnings if finding.rule == "weakened-test"]


def edited(path, text, old, new):
    assert old in text
    return weakened((path, text, text.replace(old, new, 1)))


@table(
    {
        "a condition": (
            PY,
            "@pytest.mark.skipif(WIN, reason='x')\ndef test_a():\n    assert f(1) == 2\n",
            [],
        ),
        "a condition as a string": (
            PY,
            "@pytest.mark.skipif('WIN')\ndef test_a():\n    assert f(1) == 2\n",
            [],
        ),
        "xfail with a condition": (
            PY,
            "@pytest.mark.xfail(WIN)\ndef test_a():\n    assert f(1) == 2\n",
            [],
        ),
        "a skip in a branch": (
            PY,
            "def test_a():\n    if WIN:\n        pytest.skip()\n    assert f(1) == 2\n",
            [],
        ),
        "a skip after a guard": (
            PY,
            "def test_a():\n    assert f(1) == 2\n    if A:\n        return\n    skip()\n",
            [],
        ),
        "skipped already": (
            "@skip('a')\ndef test_a():\n    assert f(1) == 2\n",
            "@skip('b')\ndef test_a():\n    assert f(1) == 2\n",
            [],
        ),
        "born skipped": (
            PY,
            "@skip\ndef test_b():\n    assert f(1) == 2\ndef test_a():\n    assert f(1) == 2\n",
            [],
        ),
        "renamed": (PY, "def test_b():\n    assert f(1) == 2\n", []),
        "a new helper": (PY, "def test_a():\n    compare(f(1), 2)\n", []),
        "an old helper": (
            "def f(x):\n    assert x\ndef test_a():\n    assert f(1) == 2\n",
            "def f(x):\n    assert x\ndef test_a():\n    f(1)\n",
            [],
        ),
        "raises": (PY, "def test_a():\n    with pytest.raises(E):\n        f(1)\n", []),
        "never asserted": ("def test_a():\n    f()\n    g()\n", "def test_a():\n    f()\n", []),
        "two calls alike": (PY, "def test_a():\n    assert f(1) == f(1)\n", []),
        "a narrow handler": (
            PY,
            "def test_a():\n    try: assert f(1) == 2\n    except OSError: pass\n",
            [],
        ),
        "raised again": (PY, "def test_a():\n    try: assert f(1) == 2\n    except: raise\n", []),
        "a last return": (PY, "def test_a():\n    assert f(1) == 2\n    return\n", []),
        "a checking helper": (
            "def test_a():\n    assert f(1) == 2\n    check_all()\n",
            "def test_a():\n    f(1)\n    check_all()\n",
            [],
        ),
        "a checking subject": (
            "def test_a():\n    assert f(1) == 2\n    r = check_name()\n",
            "def test_a():\n    f(1)\n    r = check_name()\n",
            [1],
        ),
        "either of two texts": (PY, "def test_a():\n    assert 'a' in x or 'b' in x\n", []),
        "a method of a text": (PY, "def test_a():\n    assert 'a'.isupper()\n", []),
        "skip": (PY, "@pytest.mark.skip(reason='x')\ndef test_a():\n    assert f(1) == 2\n", [1]),
        "xfail": (PY, "@pytest.mark.xfail(reason='x')\ndef test_a():\n    assert f(1) == 2\n", [1]),
        "skipif True": (
            PY,
            "@pytest.mark.skipif(True, reason='x')\ndef test_a():\n    assert f(1) == 2\n",
            [1],
        ),
        "renamed and skipped": (PY, "@skip\ndef test_b():\n    assert f(1) == 2\n", [1]),
        "the module": (
            "def test_a():\n    assert f(1) == 2\nclass T(TestCase):\n    def test_a(self):\n        self.assertEqual(f(), 2)\n",
            "pytestmark = [pytest.mark.skip]\ndef test_a():\n    assert f(1) == 2\nclass T(TestCase):\n    def test_a(self):\n        self.assertEqual(f(), 2)\n",
            [1],
        ),
        "the class": (
            CASE,
            "@unittest.skip('x')\nclass T(TestCase):\n    def test_a(self):\n        self.assertEqual(f(), 2)\n",
            [1],
        ),
        "in setUp": (
            CASE,
            "class T(TestCase):\n    def setUp(self): self.skipTest('x')\n    def test_a(self):\n        self.assertEqual(f(), 2)\n",
            [2],
        ),
        "a call": (PY, "def test_a():\n    pytest.skip('x')\n    assert f(1) == 2\n", [2]),
        "an early return": (PY, "def test_a():\n    return\n    assert f(1) == 2\n", [2]),
        "assert True": (PY, "def test_a():\n    assert True\n", [1]),
        "or True": (PY, "def test_a():\n    assert f(1) == 2 or True\n", [1]),
        "itself": (PY, "def test_a():\n    x = f(1)\n    assert x == x\n", [1]),
        "printed": (PY, "def test_a():\n    print(f(1))\n", [1]),
        "assertTrue": (
            CASE,
            "class T(TestCase):\n    def test_a(self):\n        self.assertTrue(True)\n",
            [2],
        ),
        "swallowed": (
            PY,
            "def test_a():\n    try: assert f(1) == 2\n    except Exception as e: pass\n",
            [1],
        ),
        "suppressed": (
            PY,
            "def test_a():\n    with suppress(AssertionError): assert f(1) == 2\n",
            [1],
        ),
        "a dead branch": (PY, "def test_a():\n    if False: assert f(1) == 2\n", [1]),
    }
)
def test_python(before, after, expected):
    assert weakened(("tests/test_a.py", before, after)) == expected


@table(
    {
        "skipIf": ("it(", "it.skipIf(win)(", []),
        "a choice": ("it(", "(win ? it.skip : it)(", []),
        "in a branch": ("it(", 'if (win) it.skip("a", g); else it(', []),
        "a new todo": ("it(", 'it.todo("b");\n  it(', []),
        "a type": (JS_CHECK, "// @ts-expect-error\n    f();", []),
        "should": (JS_CHECK, "f().should.be.true;", []),
        "negated": (JS_CHECK, "expect(1).not.toBe(1);", []),
        "skip": ("it(", "it.skip(", [2]),
        "xit": ("it(", "xit(", [2]),
        "todo": (f'it("a", () => {{\n    {JS_CHECK}\n  }})', 'it.todo("a")', [2]),
        "an option": ('"a",', '"a", { skip: true },', [2]),
        "the suite": ("describe(", "describe.skip(", [1]),
        "this.skip": (JS_CHECK, f"this.skip();\n    {JS_CHECK}", [3]),
        "only": ("it(", "it.only(", [2]),
        "fdescribe": ("describe(", "fdescribe(", [1]),
        "true is true": (JS_CHECK, "expect(true).toBe(true);", [2]),
        "chai": (JS_CHECK, "expect(true).to.be.true;", [2]),
        "no matcher": (JS_CHECK, "expect(f());", [2]),
        "commented out": (JS_CHECK, f"// {JS_CHECK}", [2]),
        "swallowed": (JS_CHECK, f"try {{ {JS_CHECK} }} catch {{}}", [2]),
    }
)
def test_javascript(old, new, expected):
    assert edited("a.test.ts", JS, old, new) == expected


@table(
    {
        "a condition": ("if f", "if testing.Short() {\n\t\tt.Skip()\n\t}\n\tif f", []),
        "a helper": (GO_CHECK, "same(t, f(), 2)", []),
        "skip": ("if f", 't.Skip("x")\n\tif f', [4]),
        "return": ("if f", "return\n\tif f", [4]),
        "logged": ("Fatal", "Log", [3]),
        "testify": (GO_CHECK, "assert.True(t, true)", [3]),
    }
)
def test_go(old, new, expected):
    assert edited("a_test.go", GO, old, new) == expected


SUBTEST = GO.replace(GO_CHECK, f't.Run("x", func(t *testing.T) {{\n\t{GO_CHECK}\n\t}})')


@table({"skipped": ("if f", "t.Skip()\n\tif f", [5]), "emptied, told once": (GO_CHECK, "", [3])})
def test_go_subtests(old, new, expected):
    assert edited("a_test.go", SUBTEST, old, new) == expected


@table(
    {
        "a condition": ("fn", "#[cfg_attr(miri, ignore)]\nfn", []),
        "should_panic": (f"fn a() {{\n    {RUST_CHECK}", "#[should_panic]\nfn a() {\n f();", []),
        "unwrapped": (RUST_CHECK, "f().unwrap();", []),
        "ignore": ("fn", '#[ignore = "slow"]\nfn', [2]),
        "return": (RUST_CHECK, f"return;\n    {RUST_CHECK}", [3]),
        "true": (RUST_CHECK, "assert!(true);", [2]),
        "itself": (RUST_CHECK, "assert_eq!(2, 2);", [2]),
        "deleted": (RUST_CHECK, "let _ = f();", [2]),
    }
)
def test_rust(old, new, expected):
    assert edited("src/lib.rs", RUST, old, new) == expected


@table(
    {
        "a condition": ("@Test", "@Test @DisabledOnOs(WINDOWS)", []),
        "expected": (f"\n  void a() {{\n    {JAVA_CHECK}", "(expected = E.class) void a() {", []),
        "not an Exception": (JAVA_CHECK, f"try {{ {JAVA_CHECK} }} catch (Exception e) {{}}", []),
        "Disabled": ("@Test", '@Test @Disabled("x")', [2]),
        "the class": ("class", "@Ignore\nclass", [1]),
        "assumed": (JAVA_CHECK, f"assumeTrue(false);\n    {JAVA_CHECK}", [4]),
        "return": (JAVA_CHECK, f"if (true) return;\n    {JAVA_CHECK}", [4]),
        "true": (JAVA_CHECK, 'Assert.assertTrue("fine", true);', [3]),
        "swallowed": (JAVA_CHECK, f"try {{ {JAVA_CHECK} }} catch (Throwable e) {{}}", [3]),
    }
)
def test_java(old, new, expected):
    assert edited("ATest.java", JAVA, old, new) == expected


def test_a_test_of_reflexivity_may_be_reworded():
    before = JAVA.replace(JAVA_CHECK, "assertTrue(x.equals(x));")
    assert edited("ATest.java", before, "assertTrue(x.equals(x))", "assertEquals(x, x)") == []


FOCUSED = JS.replace("it(", "it.only(")
CALLS_ONLY = ("test_a.py", PY, "def test_a():\n    f(1)\n")


@table(
    {
        "moved into an old helper": (
            [CALLS_ONLY, ("h.py", "def f(x):\n    g(x)\n", "def f(x):\n    assert g(x)\n")],
            [],
        ),
        "not a test file": ([("app.py", PY, "@skip\n" + PY)], []),
        "a fixture": ([("test/fixtures/a.spec.js", JS, FOCUSED)], []),
        "focused already": ([("a.test.js", FOCUSED, FOCUSED.replace("2", "3"))], []),
        "focused and rewritten": (
            [("a.test.js", FOCUSED, FOCUSED.replace("2", "3").replace('"a"', '"b"'))],
            [],
        ),
        "the subject changed too": ([CALLS_ONLY, ("h.py", "", "def f(x):\n    g(x)\n")], [1]),
        "a new file with a focus": ([("a.test.js", None, FOCUSED)], [2]),
    }
)
def test_whole_changes(texts, expected):
    assert weakened(*texts) == expected


FRAMES = {
    "py": ("test_a.py", PY, "assert f(1) == 2"),
    "js": ("a.test.ts", JS, JS_CHECK),
    "go": ("a_test.go", GO, GO_CHECK),
    "rs": ("src/lib.rs", RUST, RUST_CHECK),
    "java": ("ATest.java", JAVA, JAVA_CHECK),
}


@table(
    {
        "a bound": ("py", "assert x == 2", "assert x > 0", 1),
        "truth": ("py", "assert 2 == x", "assert x", 1),
        "a choice": ("py", "assert x == 200", "assert x in (200, 500)", 1),
        "a length": ("py", "assert x == [1]", "assert len(x) >= 1", 1),
        "a type": ("py", "assert x == 2", "assert isinstance(x, int)", 1),
        "unittest": ("py", "self.assertEqual(x, 2)", "self.assertIsNotNone(x)", 1),
        "another value": ("py", "assert x == 2", "assert y > 0", 0),
        "one more": ("py", "assert x == 2", "assert x; assert x == 3", 0),
        "part by part": ("py", "assert x == P(1)", "assert x; assert x.a == 1", 0),
        "the opposite": ("py", "assert x == 0", "assert x != 0", 0),
        "no longer absent": ("py", "assert x is None", "assert x is not None", 0),
        "a style": ("py", "assert x == True", "assert x", 0),
        "jest": ("js", JS_CHECK, "expect(f()).toBeDefined();", 1),
        "negated": ("js", JS_CHECK, "expect(f()).not.toBeNull();", 1),
        "any": ("js", JS_CHECK, "expect(f()).toEqual(expect.any(Number));", 1),
        "chai": ("js", "expect(x).to.equal(2);", "expect(x).to.be.above(0);", 1),
        "node": ("js", "assert.strictEqual(x, 2);", "assert.ok(x > 0);", 1),
        "rounding": ("js", JS_CHECK, "expect(f()).toBeCloseTo(2);", 0),
        "go": ("go", GO_CHECK, GO_CHECK.replace("!= 2", "<= 0"), 1),
        "testify": ("go", "assert.Equal(t, 2, x)", "assert.NotZero(t, x)", 1),
        "rust": ("rs", RUST_CHECK, "assert!(f() >= 1);", 1),
        "an option": ("rs", "assert_eq!(f(), Some(2));", "assert!(f().is_some());", 1),
        "reworded": ("rs", RUST_CHECK, "assert!(f() == 2);", 0),
        "junit": ("java", JAVA_CHECK, "assertTrue(f() > 0);", 1),
        "assertj": ("java", "assertThat(x).isEqualTo(2);", "assertThat(x).isNotNull();", 1),
    }
)
def test_vague_assertions(language, exact, new, count):
    path, text, check = FRAMES[language]
    assert len(edited(path, text.replace(check, exact), exact, new)) == count


WORKFLOW = "jobs:\n  a:\n    steps:\n      - run: ruff check\n      - run: uv run pytest\n"
LENIENT = "\n        continue-on-error: "


@table(
    {
        "true": ("pytest", "pytest -q || true", [5]),
        "a colon": ("uv run pytest", "'pytest || :'", [5]),
        "exit 0": ("pytest", "pytest 2>&1 || exit 0", [5]),
        "echo": ("pytest", "pytest || echo failed", [5]),
        "the step": ("pytest", f"pytest{LENIENT}true", [6]),
        "the job": ("    steps", "    continue-on-error: true\n    steps", [3]),
        "not a test": ("check", "check || true", []),
        "a second try": ("pytest", "pytest || pytest --lf", []),
        "still fails": ("pytest", "pytest || { echo no; exit 1; }", []),
        "written down": ("pytest", "pytest || echo bad=1 >> $GITHUB_ENV", []),
        "a new step": ("ruff check", "pytest slow || true", []),
        "an expression": ("pytest", "pytest" + LENIENT + "${{ matrix.next }}", []),
        "heeded later": (
            "pytest",
            f"pytest{LENIENT}true\n        id: t\n      - if: steps.t.outcome\n        run: exit 1",
            [],
        ),
    }
)
def test_github_steps(old, new, expected):
    assert edited(".github/workflows/ci.yml", WORKFLOW, old, new) == expected


@table({"tests": ("npm run test:unit", [2]), "a linter": ("npm run lint", [])})
def test_gitlab_jobs(command, expected):
    text = f"a:\n  script:\n    - {command}\n"
    assert edited(".gitlab-ci.yml", text, "a:", "a:\n  allow_failure: true") == expected
