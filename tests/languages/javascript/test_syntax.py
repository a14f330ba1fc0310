"""What the JavaScript and TypeScript grammars get wrong, in both directions."""

from editgate.languages import questions
from tests.support import ask, in_file, report_on, table

# Each name that a case uses is declared above it, so no other rule has anything to say.
VALUES = "let a, b, c, d, f, A, B;\n"
TYPES = "type T = any; type U = any;\n"


def judged(suffix, code):
    """The findings on `code`, whose first line is line 1."""
    head = (VALUES + TYPES * ("ts" in suffix)).replace("\n", " ")
    return in_file(f"a.{suffix}", head + "\n", head + code + "\n")


@table(
    {
        "typed tagged template": ("ts", "a<{ id: T; f: () => U }[]>`${b}`;"),
        "typed template after a call": ("tsx", "f(a)<{\n  b?: T;\n} >`\n`;"),
        "generic function as a type argument": ("ts", "f<<V>(v: V) => V>(a);"),
        "nameless default signature": ("d.ts", "export default function (v: T): {\n  a: U;\n};"),
        "the same in an ambient module": (
            "d.ts",
            "declare module 'm' {\n  export default function (v: T): Promise<U>\n}",
        ),
        "nameless default overload": (
            "ts",
            "export default function (v: T): U\nexport default function (v: any) {}",
        ),
        "global block in an ambient module": (
            "d.ts",
            "declare module 'm' {\n  global {\n    interface G {}\n  }\n}",
        ),
        "escapes in a template type": ("ts", "type V = `\\`${T}\\\\`;"),
        "any escape in a tagged template": ("js", "String.raw`C:\\users\\x`;"),
        "import type with arguments": ("ts", "let v: import('m').M<T, U>[];"),
        "import type as an argument": ("ts", "f<typeof import('m')>();"),
        "keyof readonly": ("ts", "type V = keyof readonly T[];"),
        "variance": ("ts", "interface V<in out x, out Y = x, in Z = Y> { a: [x, Y, Z] }"),
        "type parameter called type": ("ts", "type V<type> = 1 | (type extends T ? 1 : 2);"),
        "extends on a new line": ("ts", "type V = T\n    extends U ? 1 : 2;"),
        "keywords as tuple labels": ("ts", "type V = [string: T, new?: U];"),
        "type names as parameters": ("ts", "type V = (string, any) => U;"),
        "pattern in a function type": ("ts", "type V = ({\n  v\n}: T) => U;"),
        "call signature after a gap": ("ts", "interface V {\n  a: T\n  <W>(w: W): W\n}"),
        "curried generic beside a gap": ("ts", "a = () =>\n  <V>(v: V) => f<T[]>``;"),
        "abstract override": ("ts", "abstract class V extends A { abstract override v: T; }"),
        "static accessor": ("ts", "class V { static accessor v = 1; }"),
        "static index signature": ("ts", "class V { static [key: string]: T; }"),
        "nameless abstract class": ("ts", "export default abstract class {}"),
        "exported require": ("ts", "export import v = require('m');"),
        "using in a loop": ("ts", "for (using v of a) f(v);"),
        "modifiers as names": ("ts", "let abstract = 1;\nabstract = abstract + 1;"),
        "assertion in a swap": ("ts", "\n[a as T, b] = [b, a];"),
        "reserved export names": ("js", "export { a as instanceof, b as false };"),
        "from on a new line": ("js", "export { v }\n  from 'm';"),
        "generator below a field": ("js", "class V {\n  v\n  *w() {}\n}"),
        "deferred import call": ("js", "import.defer('m');"),
        "reserved attributes": ("jsx", "a = <A in timeout={1}><track default /></A>;"),
        "export on a line of its own": ("ts", "export\ninterface V {}\nexport\nclass W {}"),
        "default on a line of its own": ("js", "export\ndefault\nfunction () {}"),
        "let on a line of its own": ("js", "export {};\nlet\n  v = 1,\n  w = 2;"),
        "element below default, beside a gap": ("tsx", "f<T[]>``;\nexport default\n  <A v />;"),
        "await at the top": ("mjs", "await a;\nfor await (b of c);"),
        "await in a key": ("js", "a = async () => ({ [await b]() {} });"),
        "await as a name in a script": ("js", "function await() {}\nfunction v() { await(a); }"),
        "await as a property": ("js", "function v() { return a.await; }"),
        "yield in a generator": ("js", "a = { *v() { yield b; } };"),
        "return in CommonJS": ("cjs", "if (a) return;"),
        "labels and loops": (
            "js",
            "v: for (;;) { switch (a) { case 1: continue v; default: break; } }",
        ),
        "break out of a block": ("js", "v: { break v; }"),
        "declared constant": ("d.ts", "export const v: T;"),
        "constant of a loop": ("js", "function v() { for (const w of a) f(w); }"),
        "super in an arrow": ("js", "class V extends A { constructor() { f(() => super()); } }"),
        "accessors with this": (
            "ts",
            "a = { get v() { return 1; }, set v(w: T) {}, get(w: T) {} };",
        ),
        "brackets that a pattern quotes": ("js", "a = /\\(([)\\]])/g;\nb = /[[v]--[(]]/v;"),
        "block with a label": ("js", "f();\n{ v: a, b }"),
        "holes in an array": ("js", "[, a, , b] = [, , c];"),
        "leading type operators": ("ts", "type V = | & T | (| U);"),
        "reserved words in types": ("ts", "a = <const>[b as const];\nlet v: typeof c.default;"),
        "parenthesised coalescing": ("js", "a = (b || c) ?? d;"),
        "optional chain in an index": ("js", "a[b?.v] = 1;"),
        "letters beyond ASCII": ("js", "let größe, 名前, ℘;"),
        "curly quotes in prose": ("jsx", "a = <p title='“'>“v” {'”'}</p>; // “"),
        "line breaks that strings allow": ("jsx", "a = <p v='w\n' />;\nb = 'v\\\n';"),
        "text that looks like code": ("jsx", "a = <p>v & (\n);\n</p>;"),
        "tags with members and spaces": ("jsx", "a = <A.v {...b}><></></ A.v >;"),
    }
)
def test_valid_code_passes(suffix, code):
    report = report_on({}, {f"a.{suffix}": VALUES + TYPES * ("ts" in suffix) + code + "\n"})
    assert [file.status for file in report.files] == ["checked"]
    assert judged(suffix, code) == []


@table(
    {
        "closing tag of another name": ("tsx", "a = <p>\n</b>;", 2),
        "fragment closed by a tag": ("jsx", "a = <>v</p>;", 1),
        "empty attribute": ("jsx", "a = <p v={} />;", 1),
        "spread without dots": ("tsx", "a = <p {b}></p>;", 1),
        "line break in a string": ("js", "a = b.split('\n');", 1),
        "dash for a minus": ("js", "a = b–c;", 1),
        "await in a plain function": ("js", "function v() {\n  await a;\n}", 2),
        "await in a plain callback": ("ts", "a = async () =>\n  b.map((v) => await v);", 2),
        "await with parentheses in a module": ("js", "export function v() { await (a); }", 1),
        "for await in a plain function": ("js", "function v() { for await (a of b); }", 1),
        "await in a field": ("js", "a = async () => class { v = await b; };", 1),
        "yield in a callback": ("js", "function* v() { f(() => { yield a; }); }", 1),
        "return in a module": ("js", "export {};\nreturn;", 2),
        "continue in a callback": ("js", "for (;;) f(() => { continue; });", 1),
        "continue in a switch": ("js", "switch (a) { case 1: continue; }", 1),
        "lost label": ("js", "for (;;) break v;", 1),
        "try alone": ("js", "try { f(); }", 1),
        "constant without a value": ("ts", "function v() { const w: T; }", 1),
        "function without a name": ("js", "function (v) {}", 1),
        "import in a function": ("js", "a = function () {\nimport 'm';\n};", 2),
        "super in a method": ("js", "class V extends A { v() { super(); } }", 1),
        "getter with a parameter": ("js", "a = { get v(w) {} };", 1),
        "setter without one": ("ts", "class V { set v() {} }", 1),
        "coalescing mixed with or": ("js", "a = b ?? c || d;", 1),
        "assignment to an optional chain": ("ts", "a?.v.w = 1;", 1),
        "the same in JavaScript": ("js", "a?.v = 1;", 1),
        "rest before the end": ("ts", "function v(...w, x) {}", 1),
        "bad escape in a plain template": ("js", "a = `C:\\users`;", 1),
        "group left open": ("js", "a = /(v/;", 1),
        "flag given twice": ("js", "f(/v/gg);", 1),
        "object that lost its return": ("js", "function v() {\n  { a: 1, b: 2 };\n}", 2),
        "lost first argument": ("js", "f(, a);", 1),
        "doubled comma": ("ts", "a = {\n  b,\n  /** c */\n  , d };", 4),
        "lost member of a union": ("ts", "type V = T | | U;", 1),
        "else without if": ("ts", "f();\nelse\nf();", 2),
        "reserved word as a type": ("ts", "let v: if;", 1),
        "reserved word imported": ("ts", "import { new } from 'm';", 1),
        "let without a name": ("js", "export {};\nlet = 1;", 2),
        "slip beside a gap": ("ts", "f<T[]>``;\ntry {}", 2),
    }
)
def test_invalid_code_is_blocked(suffix, code, line):
    assert judged(suffix, code) == [f"syntax-error:{line}"]


@table({"value": ("js", "a = “v”;"), "type": ("ts", "type V = T[‘v’];")})
def test_curly_quotes_around_one_word_are_markup(suffix, code):
    assert judged(suffix, code) == ["stray-markup:1"]


PAGE = """\
export function Page({ rows }) {
  return (
    <main>
      <div>
        <div>
          <p>It's here</p>
        </div>
        {rows.map((row) => (
          <b>
            {row}
          </b>
        ))}
      </div>
    </main>
  );
}
"""


@table(
    {
        "inner closing tag": (13, 4, "`<div>` is never closed"),
        "closing tag with a namesake around it": (7, 5, "`<div>` is never closed"),
        "outermost closing tag": (14, 3, "`<main>` is never closed"),
        "closing tag in a callback": (11, 9, "`<b>` is never closed"),
        "opening tag": (4, 12, "`</div>` closes nothing"),
    }
)
def test_a_lost_tag_is_named(lost, line, message):
    lines = PAGE.splitlines(keepends=True)
    del lines[lost - 1]
    findings = report_on({"a.tsx": PAGE}, {"a.tsx": "".join(lines)}).findings
    assert [(f.rule, f.line, f.message) for f in findings] == [("syntax-error", line, message)]


@table(
    {
        "before another component": (PAGE + PAGE.replace("Page", "Other"), "</main>", 3),
        "in an attribute": ("export default <p v={<b>v</b>} w={<b>w</b>} />;\n", "</b>", 1),
    }
)
def test_a_later_namesake_does_not_close_a_lost_tag(before, lost, line):
    findings = report_on({"a.tsx": before}, {"a.tsx": before.replace(lost, "", 1)}).findings
    message = f"`{lost.replace('/', '')}` is never closed"
    assert [(f.line, f.message) for f in findings] == [(line, message)]


@table({"opening brace": ("{rows.map", "rows.map"), "closing brace": ("))}", "))")})
def test_a_lost_brace_in_jsx_is_not_blamed_on_a_tag(old, new):
    (finding,) = report_on({"a.tsx": PAGE}, {"a.tsx": PAGE.replace(old, new)}).findings
    assert finding.rule == "unbalanced-delimiter"


def test_a_slip_that_was_there_before_is_not_new():
    before = "export function v(a) {\n  await a;\n}\n"
    assert in_file("a.js", before, before + "v(1);\n") == []


def test_a_grammar_workaround_keeps_names_and_positions():
    text = "let é = f<'é'[]>``; abstract = 1; let using = 2;\n"
    found = ask("a.ts", text, questions.definitions)
    assert [(one.name, one.column) for one in found] == [("é", 5), ("using", 39)]
