"""Reads a JavaScript module with a real parser, and refuses whatever `modules.py` could not join rightly."""

import posixpath
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

import tree_sitter_javascript
from rjsmin import jsmin
from tree_sitter import Language, Node, Parser, Query, QueryCursor

_LANGUAGE = Language(tree_sitter_javascript.language())
_LITERALS = Query(_LANGUAGE, "[(string) (template_string) (regex)] @literal")
_NOTABLE = Query(
    _LANGUAGE,
    """(call_expression function: (import)) @later
    [(await_expression) (for_in_statement "await")] @waits
    (meta_property "import") @meta
    (assignment_expression left: (identifier) @assigned)
    [(identifier) (shorthand_property_identifier) (shorthand_property_identifier_pattern)] @variable
    ((identifier) @dollar (#match? @dollar "^[$]."))""",
)
_DECLARATIONS = ("function_declaration", "generator_function_declaration", "class_declaration")


class Module(NamedTuple):
    imports: list[tuple[str, dict[str, str]]]  # each module, with its exports by the names that they get here
    later: list[str]  # the modules that it loads with `import("…")`
    exports: list[str]
    body: str  # with no `import` statement, `export`, comment or spacing
    strings: set[str]  # templates too, with `*` for each `${…}`
    variables: set[str]  # all that it mentions: its own, imported or global


def _text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def _parsed(source: str) -> Node:
    return Parser(_LANGUAGE).parse(source.encode()).root_node


def _replaced(source: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """Each edit is a range of bytes and its new text. An edit inside an earlier one is left out."""
    old, pieces, done = source.encode(), [], 0
    for start, end, text in sorted(edits):
        if start >= done:
            pieces += [old[done:start], text.encode()]
            done = end
    return b"".join([*pieces, old[done:]]).decode()


def _shape(root: Node) -> str:
    return str(root).replace(" (comment)", "")


def _stripped(name: str, source: str) -> tuple[str, Node, list[Node]]:
    """The short text, its tree, and the literals. rjsmin misreads nested templates, so it is shown none."""
    if (root := _parsed(source)).has_error:
        raise _refusal(name, _first_error(root))
    literals = QueryCursor(_LITERALS).captures(root).get("literal", [])
    masks = [(node.start_byte, node.end_byte, f"`{index}`") for index, node in enumerate(literals)]
    short = re.sub(r"`(\d+)`", lambda mask: _text(literals[int(mask[1])]), jsmin(_replaced(source, masks)))
    if _shape(short_root := _parsed(short)) != _shape(root):
        raise ValueError(f"{name} cannot be joined: its meaning changes without its spaces and line breaks")
    return short, short_root, literals


def stripped(name: str, source: str) -> str:
    """Without comments and spacing."""
    return _stripped(name, source)[0]


def _wording(literal: Node) -> str:
    if literal.type != "template_string":
        return _text(literal)[1:-1]
    return "".join(
        "*" if part.type == "template_substitution" else _text(part) for part in literal.named_children
    )


def _refusal(name: str, node: Node) -> ValueError:
    return ValueError(f"{name} has code that cannot be joined: {_text(node)[:80]!r}")


def _path(name: str, node: Node) -> str:
    if node.type != "string" or not _text(node)[1:].startswith(("./", "../")):
        raise _refusal(name, node)
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), _text(node)[1:-1]))


def _imported(name: str, statement: Node) -> tuple[str, dict[str, str]]:
    parts = statement.named_children
    if len(parts) != 2 or [part.type for part in parts[0].named_children] != ["named_imports"]:
        raise _refusal(name, statement)
    pairs = [one.named_children for one in parts[0].named_children[0].named_children]
    return _path(name, parts[1]), {_text(pair[-1]): _text(pair[0]) for pair in pairs}


def _exported(name: str, statement: Node) -> list[str]:
    """An importer gets a copy of each value, so only what never changes may be exported."""
    declaration = statement.child_by_field_name("declaration")
    if declaration and statement.children[1].type != "default":
        if declaration.type in _DECLARATIONS:
            return [_text(declaration.child_by_field_name("name"))]
        names = [one.named_children[0] for one in declaration.named_children]
        if declaration.children[0].type == "const" and all(one.type == "identifier" for one in names):
            return [*map(_text, names)]
    raise _refusal(name, statement)


def _is_in_a_function(node: Node | None) -> bool:
    while node and "function" not in node.type and node.type != "method_definition":
        node = node.parent
    return node is not None


def _first_error(node: Node) -> Node:
    return next((_first_error(child) for child in node.children if child.has_error), node)


def read_module(name: str, source: str, load_later: Callable[[str], str]) -> Module:
    """`load_later` gives the code that takes the place of each `import("…")`."""
    source, root, literals = _stripped(name, source)
    imports, later, exports, edits = [], [], [], []
    for statement in root.children:
        before = statement.prev_sibling
        gap = "" if not before or before.type in _DECLARATIONS or _text(before).endswith(";") else ";"
        if statement.type == "import_statement":
            imports.append(_imported(name, statement))
            edits.append((statement.start_byte, statement.end_byte, gap))
        elif statement.type == "export_statement":
            exports += _exported(name, statement)
            edits.append((statement.start_byte, statement.children[1].start_byte, gap))
    notable = QueryCursor(_NOTABLE).captures(root)
    unjoinable = [
        *notable.get("meta", []),
        *notable.get("dollar", []),  # such names are the joiner's own
        *(node for node in notable.get("waits", []) if not _is_in_a_function(node)),
        *(node for node in notable.get("assigned", []) if _text(node) in exports),
    ]
    if unjoinable:
        raise _refusal(name, unjoinable[0])
    for call in notable.get("later", []):
        if len(arguments := call.children[-1].named_children) != 1:
            raise _refusal(name, call)
        later.append(_path(name, arguments[0]))
        edits.append((call.start_byte, call.end_byte, load_later(later[-1])))
    strings, variables = {*map(_wording, literals)}, {*map(_text, notable.get("variable", []))}
    return Module(imports, later, exports, _replaced(source, edits), strings, variables)
