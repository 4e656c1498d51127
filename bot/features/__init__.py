"""What is built on the core, a package for each. Nothing outside a feature and its cog names it."""

import pkgutil
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType


def modules_named(name: str) -> list[ModuleType]:
    """That module of each feature that has one, such as `cli`."""
    paths = (f"{__name__}.{feature.name}.{name}" for feature in pkgutil.iter_modules(__path__))
    return [import_module(path) for path in paths if find_spec(path)]
