"""Targets: the readers of symbols, tests, stubs, repeated keys and paths."""

import marshal

from editgate import languages
from editgate.errors import Unverifiable
from editgate.index import codec
from editgate.languages import questions
from editgate.languages.paths import reader_for, readers_for
from editgate.languages.python.endpoints import repeated_endpoints
from editgate.model.source import Source
from editgate.model.tree import Entry, Overlay, Tree
from editgate.rules.weakened_test.steps import runs
from editgate.syntax.trees import parse
from tests.fuzz.manifests import MANIFESTS, PATHS
from tests.languages.test_components import SOUND as COMPONENTS
from tests.languages.test_embedded import SOUND as EMBEDDED
from tests.projects import PROJECTS
from tests.rules.test_broken_reference import BROKEN
from tests.samples import SAMPLES

TESTS = {
    "test_a.py": """@pytest.mark.skip(reason="x")
class T(TestCase):
    @skipIf(True, "x")
    def test_a(self):
        with pytest.raises(E): self.assertEqual(f(), 2)
        assert f(1) == 2, "no"
        pytest.skip()
""",
    "a.test.ts": """describe.each([1])("s", () => {
  it.only(`a`, async () => { await expect(f()).not.toBe(2); assert.ok(true); });
  xit("b", function () { this.skip(); }); test.todo("c"); test("d", { skip: true }, g);
});
""",
    "a_test.go": """package a
func TestA(t *testing.T) {
	t.Run("x", func(t *testing.T) { t.Skip(); require.Equal(t, 2, f()) })
	if f() != 2 { t.Fatal("no") }
}
""",
    "a.rs": """#[cfg(test)]
mod tests {
    #[test] #[ignore = "x"] #[should_panic]
    fn a() -> Result<()> { assert_eq!(f(), 2); assert!(true); g()?; todo!() }
}
""",
    "ATest.java": """@Disabled class ATest {
  @Test(expected = E.class) void a() { assertEquals(2, f()); assertThat(g()).isTrue(); }
  @Test(enabled = false) void b() { assumeTrue(false); assert x; }
}
""",
}
VIEWS = """from flask import Flask as F
app = F(__name__)
@app.route("/", endpoint="a")
@cached(1)
def a(x): pass
if b:
    @app.get("/b", **c)
    def a(): pass
"""
STEPS = {
    ".github/workflows/a.yml": "jobs: {a: {continue-on-error: true, steps: [run: pytest || :]}}",
    ".gitlab-ci.yml": ".a: {allow_failure: true}\nb: {extends: .a, script: [npm test || (echo)]}",
}


def _answer(path, text, question, *arguments):
    language = languages.named(languages.name_for_path(path))
    try:
        return question(language, parse(language.grammar, language.lexicon, text), *arguments)
    except RecursionError:  # As in a parser process.
        raise Unverifiable("too deep") from None


def symbols(path, text):
    (alone,) = _answer(path, text, questions.index, path, False, None)
    declarations, bodies = _answer(path, text, questions.index, path, True, None)
    codec.decode(bodies)
    assert marshal.loads(alone) == marshal.loads(declarations)


def tests(path, text):
    _answer(path, text, questions.tests, None)


def endpoints(path, text):
    _answer(path, text, repeated_endpoints)


def steps(path, text):
    list(runs(_source(path, text)))


def stubs(path, text):
    _answer(path, text, questions.functions, None)


def keys(path, text):
    source, language = _source(path, text), _language(path)
    if not language.parse(source):
        for key in language.repeated_keys(source):
            assert key.first_line <= key.line


def paths(path, text):
    source = _source(path, text)
    tree = Overlay(Tree(), {"package.json": Entry(b'{"dependencies": {"next": "15"}}')})
    for item in (item for read in readers_for(path) for item in read(source, tree)):
        assert 0 <= getattr(item, "at", 0) <= len(source.text)


def embedded(path, text):
    source, language = _source(path, text), _language(path)
    language.parse(source)
    for inner in language.inner(source) if language.inner else ():
        assert not inner.place or inner.place(1, 1)[0] >= 1


def _source(path, text):
    return Source.of(path, text.encode(errors="replace").decode())


def _language(path):
    return languages.named(languages.name_for_path(path))


def _seeds(files, wanted):
    known = (item for item in files.items() if languages.name_for_path(item[0]))
    return [(path, text) for path, text in known if wanted(_language(path))]


TARGETS = {
    **{
        f"{name}-symbols": (symbols, _seeds(files, lambda language: language.symbols))
        for name, files in PROJECTS.items()
    },
    "embedded": (embedded, list(EMBEDDED.items())),
    "components": (embedded, list(COMPONENTS.values())),
    "tests": (tests, list(TESTS.items())),
    "endpoints": (endpoints, [("a.py", VIEWS)]),
    "steps": (steps, list(STEPS.items())),
    "stubs": (stubs, _seeds(SAMPLES | TESTS, lambda it: it.grammar and it.grammar.bodies)),
    "keys": (keys, _seeds(SAMPLES | PATHS, lambda language: language.repeated_keys)),
    "references": (paths, [item for files, *_ in BROKEN.values() for item in files.items()]),
    "paths": (paths, [item for item in (MANIFESTS | PATHS).items() if reader_for(item[0])]),
}
