"""Joins the client's modules at start-up: one file for a first round, and one for each part that loads later.

A phone on HTTP/1.1 fetches six files at a time, so fifty would cost it nine round trips. Each module keeps
its own scope, and runs once. It may use `import { … } from`, `import("…")`, and `export` before a constant,
function or class. Any other way to import or export is refused.
"""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from app.web.assets.javascript import Module, read_module

ENTRY = "main.js"


class Joined(NamedTuple):
    text: str
    modules: dict[str, Module]  # its own, and those that it imports from other files that load later


def _variable(name: str) -> str:
    return "$" + re.sub(r"\W", "_", name.removesuffix(".js"))


def served_as(name: str) -> str:
    return name.replace("/", "-")


def _plain_import(name: str) -> str:
    return f'import("./{served_as(name)}")'


def imports_of(name: str, source: str) -> list[str]:
    return [needed for needed, _ in read_module(name, source, _plain_import).imports]


def _check_names(modules: Mapping[str, Module]) -> None:
    if len({*map(_variable, modules)}) < len(modules):
        raise ValueError("two modules cannot be joined: their names differ only in punctuation")
    for name, module in modules.items():
        for needed, names in [*module.imports, *((one, {}) for one in module.later)]:
            if needed not in modules:
                raise ValueError(f"{name} cannot be joined: there is no {needed}")
            if missing := {*names.values()} - {*modules[needed].exports}:
                raise ValueError(f"{name} cannot be joined: {needed} does not export {min(missing)}")


def _in_order(name: str, modules: Mapping[str, Module], done: list[str], *path: str) -> list[str]:
    """Adds to `done` what the module needs, and then itself."""
    if name in path:
        raise ValueError(f"these modules import each other: {' → '.join((*path, name))}")
    if name not in done:
        for needed, _ in modules[name].imports:
            _in_order(needed, modules, done, *path, name)
        done.append(name)
    return done


def _homes(modules: Mapping[str, Module]) -> dict[str, str]:
    """For each module, the one in whose file it is. What two late parts share gets a file of its own."""
    order = _in_order(ENTRY, modules, [])
    homes = dict.fromkeys(order, ENTRY)
    parts = {part for module in modules.values() for part in module.later}
    for part in sorted(parts):
        _in_order(part, modules, order)
    for name in reversed(order):
        if name not in homes:
            users = {home for user, home in homes.items() if name in dict(modules[user].imports)}
            homes[name] = users.pop() if len(users) == 1 and name not in parts else name
    return {name: homes[name] for name in order}


def _common(modules: Mapping[str, Module]) -> dict[str, str]:
    """The exports that mean one thing wherever a file mentions them, each with its module.

    They are declared once for the whole file, which spares each of their users an import.
    """
    meanings: dict[str, list[tuple[str, str]]] = {}
    for name, module in modules.items():
        imported = {
            here: (needed, there) for needed, names in module.imports for here, there in names.items()
        }
        for variable in module.variables:
            meanings.setdefault(variable, []).append(imported.get(variable, (name, variable)))
    return {
        export: name
        for name, module in modules.items()
        for export in module.exports
        if len(meanings[export]) > 1 and {*meanings[export]} == {(name, export)}
    }


def _taken_from(name: str, names: Mapping[str, str]) -> str:
    pattern = ",".join(here if here == there else f"{there}:{here}" for here, there in names.items())
    return f"const{{{pattern}}}={_variable(name)};" if names else ""


def _scoped(name: str, module: Module, common: Mapping[str, str]) -> str:
    imports = "".join(
        _taken_from(needed, {here: there for here, there in names.items() if here not in common})
        for needed, names in module.imports
    )
    exports = ",".join(module.exports)
    scope = f"const {_variable(name)}=(()=>{{{imports}{module.body}\nreturn{{{exports}}}}})();"
    return scope + _taken_from(name, {one: one for one in module.exports if common.get(one) == name}) + "\n"


def _file(root: str, modules: Mapping[str, Module], homes: Mapping[str, str]) -> Joined:
    own = [name for name, home in homes.items() if home == root]
    needs = [name for name in _in_order(root, modules, []) if homes[name] != ENTRY or root == ENTRY]
    borrowed = {needed for name in own for needed, _ in modules[name].imports} - {*own}
    if homes[root] != root:
        borrowed.add(root)
    text = "".join(
        f'import {{ {_variable(name)} }} from "./{served_as(homes[name])}";' for name in sorted(borrowed)
    )
    common = _common({name: modules[name] for name in own})
    text += "".join(_scoped(name, modules[name], common) for name in own)
    text += f"export {{ {','.join(map(_variable, own if root == ENTRY else [root]))} }};"
    text += f"export const {{ {', '.join(modules[root].exports)} }} = {_variable(root)};"
    return Joined(text, {name: modules[name] for name in needs})


def join(sources: Mapping[str, str], loader: tuple[str, str] | None = None) -> dict[str, Joined]:
    """By the name that each file is served under.

    A `loader` is a module of the first file, and its function. That is handed each `import("…")` with the
    name of its part, and what it returns takes its place.
    """

    def through_loader(name: str) -> str:
        assert loader
        part = served_as(name).removesuffix(".js")
        return f'{_variable(loader[0])}.{loader[1]}({_plain_import(name)},"{part}")'

    load_later: Callable[[str], str] = through_loader if loader else _plain_import
    modules = {name: read_module(name, source, load_later) for name, source in sources.items()}
    _check_names(modules)
    homes = _homes(modules)
    roots = {*homes.values(), *(part for module in modules.values() for part in module.later)}
    return {served_as(root): _file(root, modules, homes) for root in sorted(roots, key=served_as)}


def link(modules: Mapping[str, str]) -> dict[str, str]:
    return {name: file.text for name, file in join(modules).items()}
