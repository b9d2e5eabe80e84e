"""The Python that a release offers, as `{module: {name: its arguments}}`."""

import ast
import inspect
from importlib import import_module


def arguments(thing):
    """Their names, with "*" before one that needs its keyword and "=" after one that has a default."""
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        ("*" if each.kind is each.KEYWORD_ONLY else "")
        + each.name
        + ("" if each.default is each.empty and "VAR" not in each.kind.name else "=")
        for each in parameters
    ]


def _defined(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                yield from (each.id for each in ast.walk(target) if isinstance(each, ast.Name))


def offered(module_name):
    module = import_module(module_name)
    names = {*getattr(module, "__all__", ()), *_defined(ast.parse(inspect.getsource(module)).body)}
    found = {}
    for name in sorted(name for name in names if not name.startswith("_")):
        thing = getattr(module, name)
        ours = (getattr(thing, "__module__", "") or "").startswith("quizzes")
        found[name] = arguments(thing) if ours else []
        if ours and inspect.isclass(thing):
            for member in _defined(ast.parse(inspect.getsource(thing)).body[0].body):
                if not member.startswith("_") and member != "Meta" and hasattr(thing, member):
                    value = getattr(thing, member)
                    found[f"{name}.{member}"] = arguments(value) if inspect.isroutine(value) else []
    return found
