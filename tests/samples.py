"""Valid code in each language. `§` marks a place inside a string or comment."""

SAMPLES = {
    "go.mod": """module m // § )

require (
\texample.com/a v1.0.0 // § (
)
""",
    "m.py": '''import re

WORD = re.compile(r"[({§]")  # § (


def show(row, size):
    """Ends in ) §"""
    return [
        f"{row["key"]:>{size}} {{",
        '\\' §',
    ]
''',
    "m.js": """const half = (a) => a.size / 2 / 1; // § )
export function show(rows) {
  if (rows) /[/(]/.test(rows);
  const text = `§ (${rows.map((r) => `{${r}`)}`;
  return [
    half(text),
    <b title="§ (">it's :) {text}</b>,
  ];
}
""",
    "m.ts": """export function first<T>(rows: Array<T>): T {
  const size = <number>rows.length! / 2; /* § { */
  if (size < 1) {
    throw new Error("§ )");
  }
  return rows[0];
}
""",
    "m.tsx": """import { Row } from "rows";
type Pick = <T>(row: T) => T;
export const List = <T,>({ rows }: { rows: T[] }) => {
  return (
    <>
      a) don't & won't
      {rows.map((row) => (
        <Row<T> key={`§ (`} row={row} />
      ))}
    </>
  );
};
""",
    "m.go": """package m

const usage = `§ ( \\`

func Size(c rune) int {
	if c == '(' {
		return len(usage) // § }
	}
	return 0
}
""",
    "m.rs": """/* a /* § ( */ b { */
pub fn name<'a>(text: &'a str) -> &'a str {
    if text.starts_with('{') {
        return r##"§ "# )"##;
    }
    text
}
""",
    "m.zig": """const help =
    \\\\§ ( "
;
pub fn size(c: u8) usize {
    if (c == '{') {
        return help.len; // § )
    }
    return 0;
}
""",
    "m.rb": """PAIRS = %w[( {]
def show(name, size)
  text = <<~A + <<~B
    § ( #{name}
  A
    it's )
  B
  [
    size / 2, text.split(/[(]/), ?), # § ]
  ]
end
""",
    "m.php": """<b>§ it's (</b>
<?php
#[Pure]
function show($row) {
    $text = <<<'END'
      § ( '
      END;
    if ($row) { // § } ?> ) <?php
        return "{$row["a"]} §";
    }
    return $text;
}
""",
    "m.dart": """/* § /* ( */ it's ` */
List<String> show(Map row) {
  final n = size(row);
  return [
    r'§ ${ \\', "${row["a"]} § \\" )", // § ]
    '''§ ' (
    ${{n: '}'}[n]} `''',
    'end',
  ];
}
""",
    "m.c": """#define OPEN {
#if 0
it's { unfinished
#endif
int size(int c) {
#ifdef WIDE
    while (c > 255) {
#else
    while (c == '(') {
#endif
        c--; /* § ) */
    }
    return c;
}
""",
    "m.cpp": """auto help = R"-(§ )" { )-";
long size(long n) {
    if (n > 1'000) {
        return help[0]; // § }
    }
    return '{';
}
""",
    "M.java": '''class M {
    String help = """
        § ) "a" {
        """;
    int size(char c) {
        if (c == '{') {
            return 1; // § }
        }
        return 0;
    }
}
''',
    "M.cs": '''class M {
    #region it's (
    string help = @"§ \\ "" {\\";
    #endregion
    string Show(char c) {
        if (c == '{') {
            return $"{{ {Show('(')} )" + """ " ( """;
        }
        return help;
    }
}
''',
    "m.kt": '''val help = """ § ( " \\"""
fun `it's (`(c: Char): String {
    if (c == '{') {
        return "${listOf(c).joinToString(")")} § ["
    }
    return help
}
''',
    "m.swift": """let help = #"§ " ( \\"#
func show(_ c: String) -> String {
    if c == "{" {
        return "\\(c + ")") § ["
    }
    return help
}
""",
    "m.sh": """#!/bin/bash
show() {
  case "$1" in
    a | b) echo "$# $(echo '§ )')" ;;
    *) cat <<-END
	it's § (
	END
  esac
}
""",
    "m.css": """a::before {
  content: "§ }";
  mask: url(data:a{); /* § ( */
}
@media print {
  a {
    color: red;
  }
}
""",
    "m.json": """{
  "name": "§ ] \\" {",
  "sizes": [
    1
  ]
}
""",
    "m.toml": """[tool]
name = '§ ] \\' # § [
sizes = [
  1,
]
""",
    "m.yaml": """name: it's a) name # § [
run: |
  echo § (
sizes: [
  1,
  ]
key: !secret "§ {"
""",
}
