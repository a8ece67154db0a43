"""Imports point only up the list of layers, and never in a circle."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import spacy_wsd

PACKAGE = Path(spacy_wsd.__file__).parent
LAYERS = (
    "storage downloads inventory text lexicons corpus targets features models evaluation components "
    "report cli training experiments __main__"
).split()
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def imports(path):
    """Those inside functions and type-checking blocks too."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module in MODULES:
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in names)


def layer(module):
    """The modules at the top of the package come before all layers."""
    name = [*module.split("."), ""][1]
    return LAYERS.index(name) if name in LAYERS else -1


def test_imports_point_up():
    found = [(name, other) for name, path in MODULES.items() for other in imports(path)]
    assert len(found) > 300
    assert [(name, other) for name, other in found if layer(other) > layer(name)] == []


def test_there_is_no_circle():
    graph = {name: set(imports(path)) - {name} for name, path in MODULES.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)
