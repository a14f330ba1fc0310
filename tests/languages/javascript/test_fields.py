"""Literals, elements and classes against the fields that their types declare."""

from tests.support import findings, in_file, table

HEAD = "export interface A { a: 1; b?: 1 }\n"
ROW = "const Row = (props: A) => null; "


@table(
    {
        "optional left out": ("const x: A = { a: 1 };",),
        "spread": ("declare const y: A; const x: A = { ...y };",),
        "cast": ("const x = {} as A;",),
        "library's type": ("const x: RequestInit = { c: 1 };",),
        "partial": ("const x: Partial<A> = {};",),
        "index signature": ("type B = { a: 1; [k: string]: 1 }; const x: B = { a: 1, c: 1 };",),
        "empty type": ("interface B {} const x: B = { c: 1 };",),
        "inner function's result": ("function f(): A { () => { return {}; }; return { a: 1 }; }",),
        "excused key": ("const x: A = {\n  a: 1,\n  // @ts-expect-error\n  c: 1,\n};",),
        "inherited implementation": ("class B { a = 1 } class C extends B implements A {}",),
        "merged implementation": ("class C implements A {} interface C extends A {}",),
        "attributes given": (ROW + "<Row a={1} key='k' />;",),
        "attributes spread": (ROW + "declare const y: A; <Row {...y} />;",),
        "default props": (ROW + "Row.defaultProps = { a: 1 }; <Row />;",),
        "optional props": ("const Row = (props?: A) => null; <Row />;",),
        "children": ("const Row = (props: { children: any }) => null; <Row>a</Row>;",),
        "a value that is no literal": ("declare const y: A; const x: A = y;",),
        "overloaded component": (
            "function Row(props: A): null; function Row(props: { c: 1 }): null;"
            " function Row(props: any) { return null; } <Row c={1} />;",
        ),
        "a value named like the type": (
            "export declare const A: { z: 1 }; const x: A = { a: 1 };",
        ),
        "unchecked file": ("// @ts-nocheck\n" + ROW + "const x: A = {}; <Row />;",),
    }
)
def test_what_fits_its_type(text):
    assert in_file("a.tsx", HEAD, HEAD + text + "\n") == []


@table(
    {
        "field left out": ("const x: A = { b: 1 };",),
        "unknown field": ("const x: A = { a: 1, c: 1 };",),
        "inherited field": ("interface B extends A {} const x: B = {};",),
        "returned": ("function f(): A { return {}; }",),
        "arrow's result": ("(): A => ({});",),
        "implements": ("class C implements A {}",),
        "attribute": (ROW + "<Row b={1} />;",),
        "attribute of an FC": ("const Row: React.FC<A> = () => null; <Row />;",),
    }
)
def test_what_does_not_fit_its_type(text):
    assert in_file("a.tsx", HEAD, HEAD + text + "\n") == ["broken-call:2"]


@table(
    {
        "named type": ("type P = { a: 1 };\nexport const Row = (props: P) => null;\n",),
        "inline type": ("export function Row(props: { a: 1 }) {}\n",),
    }
)
def test_a_component_gains_a_required_prop(row):
    before = {"row.tsx": row, "a.tsx": "import { Row } from './row';\n<Row a={1} />;\n"}
    after = {"row.tsx": row.replace("a: 1", "a: 1; b: 1")}
    assert findings(before, after) == ["broken-call a.tsx:2"]
