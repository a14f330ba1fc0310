"""Invalid JavaScript and TypeScript that the grammars accept.

Compiling a query for these grammars takes longer than a small check. So a pattern finds the tokens
that are worth a look, and the tree around each one decides.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from editgate.languages.brackets import residue
from editgate.languages.javascript.words import RESERVED
from editgate.languages.nodes import ancestors, field, slot, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

    Slips = Iterator[tuple[Node, str]]

# The last byte of each match lies in the token to look at.
_CANDIDATES = rb"""(?x)
    \b(?: await | yield | break | continue | return | try | const | function | import | export
        | ca(?:se|tch) | class | default | delete | do | else | enum | extends | finally | for
        | i[fn] | instanceof | let | new | switch | throw | typeof | var | while | with
        | super(?=\s*\() | [gs]et(?=[ ]) )\b
    | </ | /> | \?\? | \?\.(?=[\w$.?\[\]]*\s*[-+]?=[^=>]) | \.\.\.(?=[\w$]+\s*,)
    | [({,/]\s*, | \|\s+\| | &\s+[&|]
    | [=(,:][ ]?/(?![/*>]) | \n[ \t]*["'{] | [\xc2-\xf4]"""
_PROSE = ("comment", "string_fragment", "jsx_text", "regex_pattern")
_NAMES = (
    "identifier",
    "statement_identifier",
    "type_identifier",
    "shorthand_property_identifier",
    "shorthand_property_identifier_pattern",
)
# Where any word will do.
_FREE_NAMES = (
    "export_specifier",
    "namespace_export",
    "nested_identifier",
    "nested_type_identifier",
    "jsx_opening_element",
    "jsx_closing_element",
    "jsx_self_closing_element",
    "jsx_namespace_name",
)
# At the end of a line the grammars take these for a whole statement, though it goes on below.
_CUT_OFF = ("default", "export", "let", "new")
_FUNCTIONS = (
    "arrow_function",
    "function_declaration",
    "function_expression",
    "generator_function",
    "generator_function_declaration",
    "method_definition",
)
_CLASS_CODE = ("class_static_block", "field_definition", "public_field_definition")
_LOOPS = ("do_statement", "for_statement", "for_in_statement", "while_statement")
_LISTS = (
    "arguments",
    "export_clause",
    "interface_body",
    "named_imports",
    "object",
    "object_pattern",
    "object_type",
)
_CHAIN = ("member_expression.object", "subscript_expression.object", "call_expression.function")


def slips(root: Node) -> Slips:
    data, search = root.text or b"", re.compile(_CANDIDATES).search
    at, base = 0, root.start_byte
    while found := search(data, at):
        at = found.end()
        token = root.descendant_for_byte_range(base + at - 1, base + at)
        if token is None:
            continue
        kind = token.type
        if kind in _PROSE:
            at = token.end_byte - base
        elif "identifier" in kind:
            at = token.end_byte - base
            yield from _name(token)
        elif (rule := _RULES.get(kind)) and (parent := token.parent):
            yield from rule(token, parent)


def _name(name: Node) -> Slips:
    text = text_of(name)
    if not text.isascii():
        yield from _odd_characters(name, text)
    elif text in RESERVED and name.type in _NAMES and not _may_be_reserved(name, text):
        yield name, f"unexpected `{text}`"
    elif text == "let" and name.type == "identifier" and not _may_be_reserved(name, text):
        if _in_module(name):
            yield name, "`let` needs a name after it"


def _may_be_reserved(name: Node, text: str) -> bool:
    parent = name.parent
    if parent is None or parent.type in _FREE_NAMES:
        return True
    if text in _CUT_OFF and _ends_its_line(name):
        return True
    if parent.type == "import_specifier":
        return parent.child_by_field_name("alias") not in (None, name)
    if parent.type in ("required_parameter", "optional_parameter", "rest_pattern"):
        # The label of a tuple's element.
        owner = next(n for n in ancestors(name) if not n.type.endswith(("_parameter", "_pattern")))
        return owner.type == "tuple_type"
    if parent.type == "member_expression":
        return next(n for n in ancestors(name) if n.type != parent.type).type in _FREE_NAMES
    return text == "const" and slot(name) in ("type_arguments.", "as_expression.")


def _ends_its_line(token: Node) -> bool:
    following = (_neighbour(node, after=True) for node in (token, *ancestors(token)))
    first = next(filter(None, following), None)
    return first is not None and first.start_point.row > token.start_point.row


def _odd_characters(name: Node, text: str) -> Slips:
    """The grammars take anything beyond ASCII for a letter."""
    import unicodedata

    for character in text:
        # Only marks and symbols count, as this Python may not know the newest letters.
        is_mark = unicodedata.category(character)[0] in "PS" and character not in "・･゛゜"
        if is_mark and not character.isascii() and not f"a{character}".isidentifier():
            hint = ": a string needs straight quotes" if character in "“”‘’„«»" else ""
            yield name, f"unexpected `{character}`{hint}"
            return


def _owner(node: Node) -> Node | None:
    """The function or class member whose code this is. Its name and decorators lie outside it."""
    for outer in ancestors(node):
        if outer.type in _FUNCTIONS or outer.type in _CLASS_CODE:
            if node.type not in ("computed_property_name", "decorator"):
                return outer
        node = outer
    return None


def _has(node: Node, kind: str) -> bool:
    return any(child.type == kind for child in node.children)


def _in_module(node: Node) -> bool:
    *_, root = ancestors(node)
    return _has(root, "import_statement") or _has(root, "export_statement")


def _neighbour(node: Node, *, after: bool) -> Node | None:
    other = node.next_sibling if after else node.prev_sibling
    while other and other.type == "comment":
        other = other.next_sibling if after else other.prev_sibling
    return other


def _is_keyword(token: Node) -> bool:
    """In a plain script `await` and `yield` may be names, so `await(x)` may be a call."""
    operand = _neighbour(token, after=True)
    if operand and operand.start_point.row == token.start_point.row:
        if text_of(operand)[:1] not in "([`+-/<*" or token.prev_sibling:
            return True
    return _in_module(token)


def _await(token: Node, parent: Node) -> Slips:
    if parent.type in ("await_expression", "for_in_statement"):
        if (owner := _owner(parent)) and not _has(owner, "async") and _is_keyword(token):
            yield token, "`await` is in a function that is not `async`"


def _yield(token: Node, parent: Node) -> Slips:
    if parent.type == "yield_expression":
        if not ((owner := _owner(parent)) and _has(owner, "*")) and _is_keyword(token):
            yield token, "`yield` is outside a generator"


def _return(token: Node, statement: Node) -> Slips:
    # A CommonJS file is the body of a function.
    if statement.type == "return_statement" and not _owner(statement) and _in_module(token):
        yield token, "`return` is outside a function"


def _jump(token: Node, statement: Node) -> Slips:
    if statement.type != f"{token.type}_statement":
        return
    label = field(statement, "label")
    targets = (*_LOOPS, "switch_statement") if token.type == "break" else _LOOPS
    for outer in ancestors(statement):
        if outer.type in _FUNCTIONS:
            break
        if field(outer, "label") == label if label else outer.type in targets:
            return
    yield (
        token,
        f"no statement around this is labelled `{label}`"
        if label
        else f"`{token.type}` is outside a loop",
    )


def _try(token: Node, statement: Node) -> Slips:
    if statement.type == "try_statement":
        if not _has(statement, "catch_clause") and not _has(statement, "finally_clause"):
            yield token, "`try` has neither `catch` nor `finally`"


def _const(token: Node, declaration: Node) -> Slips:
    if declaration.type != "lexical_declaration":
        return
    for part in declaration.named_children:
        if part.type == "variable_declarator" and not part.child_by_field_name("value"):
            # Outside a function it may be in a declaration file.
            if _owner(declaration):
                yield part, f"the constant `{field(part, 'name')}` has no value"


def _function(token: Node, function: Node) -> Slips:
    if function.type in _FUNCTIONS and not function.child_by_field_name("name"):
        statement = function.parent
        if statement and statement.type == "expression_statement":
            if text_of(_neighbour(statement, after=False)) in _CUT_OFF:
                return
            yield token, "this function needs a name"


def _module_statement(token: Node, statement: Node) -> Slips:
    if statement.type == f"{token.type}_statement" and (block := statement.parent):
        if block.parent and block.parent.type in _FUNCTIONS:
            yield token, f"`{token.type}` cannot stand inside a function"


def _super(token: Node, call: Node) -> Slips:
    if call.type == "call_expression":
        owner = _owner(call)
        while owner and owner.type == "arrow_function":
            owner = _owner(owner)
        if not owner or field(owner, "name").strip("'\"") != "constructor":
            yield token, "`super()` is outside a constructor"


def _accessor(token: Node, method: Node) -> Slips:
    parameters = method.child_by_field_name("parameters")
    name = method.child_by_field_name("name")
    # A field called `get` may stand on the line above a method.
    if parameters and name and name.start_point.row == token.start_point.row:
        listed = [p for p in parameters.named_children if p.type != "comment"]
        count = sum(field(parameter, "pattern") != "this" for parameter in listed)
        if token.type == "get" and count:
            yield token, "a getter takes no parameters"
        elif token.type == "set" and count != 1:
            yield token, "a setter takes one parameter"


def _closing_tag(token: Node, closing: Node) -> Slips:
    element = closing.parent
    if element and (opening := element.child_by_field_name("open_tag")):
        opened, closed = ("".join(field(tag, "name").split()) for tag in (opening, closing))
        if opened != closed:
            yield closing, f"`</{closed}>` does not match `<{opened}>`"
        yield from _attributes(token, opening)


def _attributes(token: Node, tag: Node) -> Slips:
    for attribute in tag.children_by_field_name("attribute"):
        if attribute.type == "jsx_expression":
            if not _has(attribute, "spread_element"):
                yield attribute, "`{...}` among attributes needs a name before it, or `...` inside"
        elif (value := attribute.children[-1]).type == "jsx_expression":
            if all(part.type == "comment" for part in value.named_children):
                yield value, "this attribute's `{}` is empty"


def _coalescing(token: Node, operation: Node) -> Slips:
    for other in (*operation.named_children, operation.parent):
        if other and other.type == "binary_expression" and field(other, "operator") in ("&&", "||"):
            yield token, f"`??` and `{field(other, 'operator')}` need parentheses to be mixed"
            return


def _optional_chain(token: Node, parent: Node) -> Slips:
    chain = parent.parent if parent.type == "optional_chain" else parent
    while chain and slot(chain) in _CHAIN:
        chain = chain.parent
    if chain and slot(chain).endswith("assignment_expression.left"):
        yield token, "an optional chain cannot be assigned to"


def _rest(token: Node, rest: Node) -> Slips:
    if rest.type == "rest_pattern":
        item = rest.parent if rest.parent and rest.parent.type == "required_parameter" else rest
        comma = _neighbour(item, after=True)
        if comma and (following := _neighbour(comma, after=True)) and following.is_named:
            yield token, f"`{text_of(rest)}` must come last"


def _comma(token: Node, parent: Node) -> Slips:
    if parent.type in _LISTS and (previous := _neighbour(token, after=False)):
        if previous.type in ("(", "{", ","):
            yield token, "unexpected `,`"


def _type_operator(token: Node, operation: Node) -> Slips:
    """A union may start with `|`, but not straight after another."""
    if operation.type in ("union_type", "intersection_type") and not token.prev_sibling:
        while operation.parent and not operation.prev_sibling:
            operation = operation.parent
        if operation.prev_sibling and operation.prev_sibling.type in (token.type, "&"):
            yield token, f"a type is missing before `{token.type}`"


def _quote(token: Node, string: Node) -> Slips:
    """The grammars allow any white space before the closing quote."""
    previous = token.prev_sibling
    if string.type == "string" and previous and previous.end_point.row < token.start_point.row:
        if slot(string) != "jsx_attribute.":
            yield string, "this string has a line break in it"


def _regex(token: Node, literal: Node) -> Slips:
    flags = field(literal, "flags")
    if literal.type != "regex" or token.prev_sibling:
        return
    if len(set(flags) & set("dgimsuvy")) != len(flags):
        yield literal, f"`{flags}` is not a valid set of flags"
    # With `v`, character classes nest.
    elif "v" not in flags:
        groups = re.sub(r"\\.|\[(?:\\.|[^\]\\])*\]", "", field(literal, "pattern"))
        if residue(groups, "()"):
            yield literal, "the parentheses of this regular expression do not pair up"


def _object(token: Node, literal: Node) -> Slips:
    """Where a statement starts, braces are a block, and only its first key can pass as a label."""
    if literal.type == "object" and slot(literal) == "expression_statement.":
        if sum(part.type == "pair" for part in literal.named_children) > 1:
            yield token, "an object cannot start a statement"


_RULES: dict[str, Callable[[Node, Node], Slips]] = {
    "await": _await,
    "yield": _yield,
    "return": _return,
    "break": _jump,
    "continue": _jump,
    "try": _try,
    "const": _const,
    "function": _function,
    "import": _module_statement,
    "export": _module_statement,
    "super": _super,
    "get": _accessor,
    "set": _accessor,
    "</": _closing_tag,
    "/>": _attributes,
    "??": _coalescing,
    "?.": _optional_chain,
    "optional_chain": _optional_chain,
    "...": _rest,
    "/": _regex,
    "{": _object,
    ",": _comma,
    "|": _type_operator,
    "&": _type_operator,
    '"': _quote,
    "'": _quote,
}
