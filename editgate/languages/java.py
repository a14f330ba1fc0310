"""Java."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.languages.lexer import Lexicon
from editgate.languages.lexical import CHARACTER, SLASH_COMMENT, block_comment, quoted
from editgate.languages.nodes import field, keywords_as_names, slot, text_of
from editgate.languages.spec import Grammar, Language, Lost, Naming, Role

if TYPE_CHECKING:
    from tree_sitter import Node

_IMPLICIT = """Appendable AutoCloseable Boolean Byte CharSequence Character Class ClassLoader
ClassValue Cloneable Comparable Deprecated Double Enum Error Exception Float FunctionalInterface IO
InheritableThreadLocal Integer Iterable Long Math Module ModuleLayer Number Object Override Package
Process ProcessBuilder ProcessHandle Readable Record Runnable Runtime SafeVarargs ScopedValue
SecurityManager Short StackTraceElement StackWalker StrictMath String StringBuffer StringBuilder
SuppressWarnings System Thread ThreadGroup ThreadLocal Throwable Void AssertionError LinkageError
ArithmeticException ClassCastException ClassNotFoundException IllegalAccessException
IllegalArgumentException IllegalStateException IndexOutOfBoundsException InstantiationException
InterruptedException NoSuchFieldException NoSuchMethodException NullPointerException
NumberFormatException ReflectiveOperationException RuntimeException SecurityException
UnsupportedOperationException clone compareTo equals finalize getClass hashCode name notify
notifyAll ordinal toString valueOf values wait"""
_IN_TWO_PACKAGES = """Array Certificate Channel Date Duration Field FileFilter FileSystem Formatter Identity
List Manifest Parameter Path Permission Proxy Signature Statement Timer Timestamp Type"""
_TYPES = tuple(
    f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type")
)

_MISPLACED = """
((block (expression_statement [(identifier) (binary_expression) (field_access) (string_literal)
  (parenthesized_expression) (cast_expression)] @at)) (#set! message "this is not a statement"))
((block [(import_declaration) (package_declaration)] @at) (#set! message "this is inside a method"))
((block (local_variable_declaration (modifiers ["public" "private" "protected" "static"] @at)))
 (#set! message "a local variable cannot be `{}`"))
""" + keywords_as_names(
    "case catch class else finally for if import new package private protected public return "
    "static throw throws try void while",
    "identifier",
    "type_identifier",
)


def _out_of_place(root: Node) -> Iterator[tuple[Node, str]]:
    nodes = [node for node in root.named_children if not node.type.endswith("comment")]
    kinds = [node.type for node in nodes]
    # Since Java 21 a program with no package may be bare methods and fields, one of them `main`.
    compact = "package_declaration" not in kinds and any(field(n, "name") == "main" for n in nodes)
    declared = False
    for index, node in enumerate(nodes):
        if node.type == "package_declaration":
            if index:
                yield node, "`package` must come first"
        elif node.type == "import_declaration":
            if declared:
                yield node, "imports must come before every class"
        elif node.type in _TYPES or node.type == "module_declaration":
            declared = True
            yield from _strays_in(node)
        elif not compact:
            yield node, "this is outside any class"


def _strays_in(declaration: Node) -> Iterator[tuple[Node, str]]:
    body = declaration.child_by_field_name("body")
    for member in body.named_children if body else ():
        if member.type in _TYPES:
            yield from _strays_in(member)
        elif member.type.endswith("constructor_declaration"):
            compact = member.type.startswith("compact") and declaration.type != "record_declaration"
            if compact or field(member, "name") != field(declaration, "name"):
                yield member, f"`{field(member, 'name')}` has no return type and is no constructor"


def _imports(text: str, code: str) -> dict[str, tuple[int, str]]:
    found = re.finditer(r"\bimport\s+(?:static\s+)?([\w.]+)\.(\w+)\s*;", code)
    return {match[2]: (match.start(2), match[1]) for match in found}


def _role(node: Node) -> Role:
    where = slot(node)
    if node.type not in ("identifier", "type_identifier") or node.parent is None:
        return "neither"
    if where.startswith(("scoped_", "method_reference", "field_access")):
        return (
            "use" if node.prev_sibling is None and where != "scoped_identifier.scope" else "neither"
        )
    if where == "method_invocation.name":
        return "use" if field(node.parent, "object") in ("", "this") else "neither"
    if where in ("annotation.name", "marker_annotation.name"):
        return "use"
    if where.startswith(("switch_label", "element_value_pair.key", "labeled", "break", "continue")):
        return "neither"
    binders = ("type_parameter.", "inferred_parameters.", "lambda_expression.parameters")
    in_pattern = "pattern" in where and node.type == "identifier"
    return "binding" if where.endswith(".name") or where in binders or in_pattern else "use"


def _supplied(lost: Lost) -> bool:
    name, code = lost.name, lost.code
    package = found[1] if (found := re.search(r"\bpackage\s+([\w.]+)", code)) else ""
    if name in _IMPLICIT.split() or lost.origin in ("java.lang", package or None):
        return True
    wildcards = re.findall(r"\bimport\s+(?:static\s+)?([\w.]+)\.\*|\bimport\s+module\b", code)
    if lost.origin.startswith("java.") and name not in _IN_TWO_PACKAGES.split():
        wildcards = [w for w in wildcards if w == lost.origin or not w.startswith("java.")]
    private = not lost.origin and "private" in lost.old_line
    if (wildcards and not private) or (not lost.origin and "lombok" in code):
        return True
    inherits = re.search(r"\b(?:extends|implements)\b|\bnew\s+[\w.<>]+\([^;{]*\)\s*\{", code)
    is_member = not lost.origin or lost.origin.rpartition(".")[2][:1].isupper()
    if inherits and is_member and not private:
        return True
    declares = rf"\b(?:class|interface|enum|record|object)\s+{name}\b"
    for path in lost.tree.search([name], (".java", ".kt", ".scala", ".groovy")):
        text = "" if path == lost.source.path else lost.tree.text(path) or ""
        if private and text and (inherits or wildcards):
            return True
        beside = not package or re.search(rf"\bpackage\s+{re.escape(package)}\b(?!\.)", text)
        may_be_inherited = inherits and not path.endswith(f"{name}.java")
        if re.search(declares, text) and (beside or may_be_inherited):
            return True
    return False


def _identity(node: Node) -> tuple[str, bool] | None:
    parameters = node.child_by_field_name("parameters")
    if node.type in _TYPES or parameters is None:
        return "type" if node.type in _TYPES else "variable", field(node, "name") != "_"
    types = (re.sub(r"\w+$", "", text_of(child)) for child in parameters.named_children)
    return field(node, "type_parameters") + ",".join(types), True


LANGUAGE = Language(
    "java",
    Lexicon(SLASH_COMMENT, block_comment(), CHARACTER, *quoted('"""', lines=True), *quoted('"')),
    Grammar(
        "tree_sitter_java",
        "blocks",
        gaps=[
            (r"\bimport\s+(module)\s+\w", ""),
            (r"\bcase\s+(final)\b", ""),
            (r"\b(?:case|instanceof)\s+((?:\w+\.)+)\w+\s*\(", ""),  # Qualified record patterns.
            (r"\bcase\s+((?:[\w.]+\s+_\s*,\s*)+)", ""),
            (r"(@[\w.]+\s*)\.\.\.", ""),
            (r"(?<=[;{}])\s*(super|this)\s*\(", "f"),  # Statements before `super(...)`.
        ],
        misplaced=_MISPLACED,
        inspect=_out_of_place,
        definitions=(
            *_TYPES,
            "method_declaration",
            "constructor_declaration",
            "variable_declarator",
        ),
        wrappers=("local_variable_declaration", "field_declaration"),
        identity=_identity,
        defining=r"(?:\b(?:class|interface|enum|record)\s+|(?<=[\w>\]])(?<!\bnew)(?<!\breturn)(?<!\belse)(?<!\bthrow)(?<!->) +(?=\w+ *[(=;]))(\w+)",
    ),
    naming=Naming(_imports, _role, _supplied),
)
