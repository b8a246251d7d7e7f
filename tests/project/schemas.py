"""What a JSON Schema says, as flat lists that do not depend on how its definitions are named or nested."""

import re
from functools import reduce
from operator import getitem


def alternatives(schema, root):
    if "$ref" in schema:
        yield from alternatives(reduce(getitem, schema["$ref"].split("/")[1:], root), root)
    for part in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("allOf", ())):
        yield from alternatives(part, root)
    yield schema


def words_of(schema, root):
    return [
        word for one in alternatives(schema, root) for word in one.get("enum", [one.get("const")]) if word
    ]


def fields_of(schema, root, path=""):
    """Each field as a path, such as `room.players.name`, and each word that it may be, as `pace=slow`."""
    found = {f"{path}={word}" for word in words_of(schema, root)}
    for one in alternatives(schema, root):
        for name, field in one.get("properties", {}).items():
            inner = f"{path}.{name}" if path else name
            found |= {inner, *fields_of(field, root, inner)}
        for items in (one.get("items"), one.get("additionalProperties")):
            if isinstance(items, dict):
                found |= fields_of(items, root, path)
    return found


def required_in(schema, root):
    return {name for one in alternatives(schema, root) for name in one.get("required", ())}


def frames_of(root, sender):
    """By type. `sender` is ClientFrame or ServerFrame, the two names that the manual gives."""
    frames = {}
    for one in alternatives(root["$defs"][sender], root):
        fields = {path for path in fields_of(one, root) if not path.startswith("type=")}
        for kind in words_of(one.get("properties", {}).get("type", {}), root):
            frames[kind] = {"fields": fields, "required": required_in(one, root) - {"type"}}
    return frames


def _json_in(part):
    return part.get("content", {}).get("application/json", {}).get("schema", {})


def routes_of(openapi):
    """By method and path, with `{}` for each parameter of the path."""
    routes = {}
    for path, methods in openapi["paths"].items():
        for method, route in methods.items():
            query = [one for one in route.get("parameters", ()) if one["in"] == "query"]
            body, status = _json_in(route.get("requestBody", {})), min(route["responses"])
            routes[f"{method.upper()} {re.sub(r'{[a-z_]+}', '{}', path)}"] = {
                "fields": fields_of(body, openapi) | {f"?{one['name']}" for one in query},
                "required": required_in(body, openapi) | {one["name"] for one in query if one["required"]},
                "answer": {status, *fields_of(_json_in(route["responses"][status]), openapi)},
            }
    return routes
