"""How JavaScript and TypeScript bind and use names."""

from __future__ import annotations

import re
from posixpath import join
from typing import TYPE_CHECKING

from editgate.languages.nodes import ancestors, field, slot, text_of
from editgate.languages.spec import Lost, Role
from editgate.model.tree import folders_above

if TYPE_CHECKING:
    from tree_sitter import Node

SUFFIXES = (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs")
_REQUIRE = r'\b(?:const|let|var|import)\s+([\w$]+|\{[^{}]*\})\s*=\s*require\s*\(\s*("+)'
_AUTO_IMPORTS = ("nuxt", "auto-import", "nitro", '"wxt"', "ProvidePlugin")


def imported(text: str, code: str) -> dict[str, tuple[int, str]]:
    from editgate.languages.javascript.modules import imports

    statements = [statement for statement in imports(text, code) if not statement.exported]
    names = {n.local: (n.offset, s.specifier) for s in statements for n in s.names}
    for found in re.finditer(_REQUIRE, code):
        for name in re.compile(r"[\w$]+(?![\w$]|\s*:)").finditer(code, *found.span(1)):
            names[name[0]] = name.start(), text[found.start(2) + 1 : found.end(2) - 1]
    return names


def role(node: Node) -> Role:
    where, parent = slot(node), node.parent
    if node.type == "shorthand_property_identifier_pattern":
        return "binding"
    if parent is None or node.type not in (
        "identifier",
        "type_identifier",
        "shorthand_property_identifier",
    ):
        return "neither"
    if where.startswith("export_specifier"):
        forwarded = any(field(outer, "source") for outer in ancestors(node))
        return "neither" if forwarded or where.endswith("alias") else "use"
    if where == "import_specifier.name" and field(parent, "alias"):
        return "neither"
    if where.startswith("jsx_") and where.endswith(".name"):
        return "neither" if text_of(node)[0].islower() else "use"
    if where in ("nested_type_identifier.name", "namespace_export.", "jsx_namespace_name."):
        return "neither"
    if where in (
        "generic_type.name",
        "assignment_pattern.right",
        "object_assignment_pattern.right",
    ):
        return "use"
    # `typeof x` is how code asks whether a global exists, and `x = 1` may create one.
    if where == "unary_expression.argument" and field(parent, "operator") == "typeof":
        return "binding"
    binders = ("import", "namespace_import", "formal_parameters", "infer_type", "type_predicate")
    fields = (
        ".name",
        ".pattern",
        ".parameter",
        ".alias",
        "for_in_statement.left",
        "assignment_expression.left",
    )
    return (
        "binding"
        if where.startswith(binders) or where.endswith(fields) or "_pattern." in where
        else "use"
    )


def supplied(lost: Lost) -> bool:
    from editgate.languages.javascript.globals import is_global

    name, text = re.escape(lost.name), lost.source.text
    if lost.name == "React" and not re.search(
        r"\bReact\.[a-z]", lost.code
    ):  # Its types are global.
        return True
    if is_global(lost.name) or re.search(rf"/[/*]\s*globals?\s[^*]*?(?<![\w$]){name}\b", text):
        return True
    if not lost.origin and not re.search(r"\b(?:import|export|require)\b", lost.code):
        return bool(set(lost.tree.search([lost.name], (*SUFFIXES, ".html"))) - {lost.source.path})
    manifests = (join(folder, "package.json") for folder in folders_above(lost.source.path))
    if any(lost.tree.holds(path, _AUTO_IMPORTS) for path in manifests):
        return True
    assigned = rf"\b(?:window|global|globalThis|self)\.{name}\s*=[^=]"
    declared = rf"\b(?:var|let|const|function|class|interface|type|namespace|enum)\s+{name}\b"
    for path in lost.tree.search([lost.name], SUFFIXES):
        other = lost.tree.text(path) or ""
        is_script = path.endswith("ts") and not re.search(r"(?m)^(?:import|export)\b", other)
        ambient = (
            other
            if is_script and path != lost.source.path
            else other.partition("declare global")[2]
        )
        if re.search(assigned, other) or re.search(declared, ambient):
            return True
    return False
