"""Finding the changes from one contract to another that would break a client.

What a client could send must still be taken, and what it could read must still be there, with the same type.
"""

from functools import reduce
from itertools import product
from math import inf

_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


def breaks(old, new):
    sent, read = _Comparison(old, new, sent=True), _Comparison(old, new, sent=False)
    found, operations = [], _operations(new)
    for name, was in _operations(old).items():
        if (now := operations.get(name)) is None:
            found.append(f"{name} is gone")
            continue
        if was["operationId"] != now["operationId"]:
            found.append(f"{name} has another operationId")
        if "security" in now:
            found += [f"{name} is closed to {role}" for role in sorted(_roles(was) - _roles(now))]
        found += sent.schemas(_inputs(was), _inputs(now), name)
        found += read.answers(was["responses"], now["responses"], name)
    for name, was in old["commands"].items():
        found += sent.schemas(was, new["commands"][name], name) if name in new["commands"] else [f"{name} is gone"]
    return found


def _operations(contract):
    return {
        f"{method.upper()} {path}": operation
        | {"parameters": [*item.get("parameters", []), *operation.get("parameters", [])]}
        for path, item in contract["paths"].items()
        for method, operation in item.items()
        if method != "parameters"
    }


def _roles(operation):
    return {role for way in operation.get("security", [{"key": ["callers with no key"]}]) for role in way["key"]}


def _inputs(operation):
    """The parameters and the body as the fields of one object."""
    inputs = {f"{each['in']} {each['name']}": each for each in operation["parameters"]}
    if body := operation.get("requestBody"):
        inputs["body"] = body | body["content"]["application/json"]
    return {
        "type": "object",
        "properties": {name: each["schema"] for name, each in inputs.items()},
        "required": [name for name, each in inputs.items() if each.get("required")],
    }


def _resolved(node, contract):
    while "$ref" in node:
        node = reduce(dict.get, node["$ref"].split("/")[1:], contract)
    return node


def _forms(schema, contract):
    """The schema as alternatives that have one type each."""
    schema = _resolved(schema, contract)
    if alternatives := schema.get("anyOf") or schema.get("oneOf"):
        return [form for each in alternatives for form in _forms(each, contract)]
    if "allOf" in schema:
        return [reduce(_joined, parts) for parts in product(*(_forms(each, contract) for each in schema["allOf"]))]
    types = schema.get("type", "any")
    values = {"enum": [schema["const"]]} if "const" in schema else {}
    forms = [schema | values | {"type": name} for name in ([types] if isinstance(types, str) else types)]
    return [{"type": "null"} if form["type"] == "null" else form for form in forms]


def _joined(one, other):
    properties = one.get("properties", {}) | other.get("properties", {})
    return one | other | {"properties": properties, "required": one.get("required", []) + other.get("required", [])}


def _within(narrow, wide):
    return wide["type"] in (narrow["type"], "any") or (narrow["type"], wide["type"]) == ("integer", "number")


class _Comparison:
    """Of what clients send, or else of what they read."""

    def __init__(self, old, new, sent):
        self.old, self.new, self.sent = old, new, sent
        self._references = {}

    def answers(self, old, new, where):
        found = []
        for status, answer in old.items():
            now = _resolved(new.get(status, {}), self.new).get("content", {})
            for media, was in _resolved(answer, self.old).get("content", {}).items():
                here = f"{where} > {status} {media}"
                gone = media not in now
                found += (
                    [f"{here} is gone"]
                    if gone
                    else self.schemas(was.get("schema", {}), now[media].get("schema", {}), here)
                )
        return found

    def schemas(self, old, new, where):
        if "$ref" not in old or "$ref" not in new:
            return self._alternatives(old, new, where)
        pair = old["$ref"], new["$ref"]
        if pair not in self._references:
            self._references[pair] = []  # A schema may hold itself.
            self._references[pair] = self._alternatives(old, new, "")
        return [where + each for each in self._references[pair]]

    def _alternatives(self, old, new, where):
        olds, news = _forms(old, self.old), _forms(new, self.new)
        found = []
        if not self.sent:
            strangers = [now for now in news if not any(_within(now, was) for was in olds)]
            found += [f"{where} may now be {now['type']}" for now in strangers]
        for was in olds:
            heirs = [now for now in news if (_within(was, now) if self.sent else _within(now, was))]
            # `any` stops at a form's first break, where listing them all for every pair would take seconds.
            if any(not any(self._form(was, now, where)) for now in heirs):
                continue
            if heirs:
                found += min((list(self._form(was, now, where)) for now in heirs), key=len)
            elif self.sent or was["type"] != "null":
                found.append(f"{where} can no longer be {was['type']}")
        return found

    def _form(self, was, now, where):
        if "enum" in now:
            lost = [value for value in was.get("enum", ["any value"] * self.sent) if value not in now["enum"]]
            yield from (f"{where} can no longer be {value}" for value in lost if value is not None)
        yield from (self._narrowings if self.sent else self._lost_promises)(was, now, where)
        for name, field in was.get("properties", {}).items():
            if name in now.get("properties", {}):
                yield from self.schemas(field, now["properties"][name], f"{where} > {name}")
            else:
                yield f"{where} > {name} is gone"
        for part in ("items", "additionalProperties", "propertyNames"):
            before, after = was.get(part, {}), now.get(part, {})
            if isinstance(before, dict) and isinstance(after, dict) and (before or after):
                yield from self.schemas(before, after, f"{where} > {part}")

    def _narrowings(self, was, now, where):
        yield from (
            f"{where} > {n} is now required" for n in now.get("required", []) if n not in was.get("required", [])
        )
        yield from (f"{where} has a higher {n}" for n in _FLOORS if now.get(n, -inf) > was.get(n, -inf))
        yield from (f"{where} has a lower {n}" for n in _CEILINGS if now.get(n, inf) < was.get(n, inf))
        yield from (f"{where} has another {n}" for n in ("pattern", "format") if n in now and now[n] != was.get(n))
        if "default" in was and now.get("default") != was["default"]:
            yield f"{where} has another default"
        if now.get("additionalProperties") is False and was.get("additionalProperties") is not False:
            yield f"{where} takes no other fields"

    def _lost_promises(self, was, now, where):
        still_there = [name for name in was.get("required", []) if name in now.get("properties", {})]
        yield from (
            f"{where} > {name} may now be missing" for name in still_there if name not in now.get("required", [])
        )
        if "format" in was and now.get("format") != was["format"]:
            yield f"{where} has another format"
