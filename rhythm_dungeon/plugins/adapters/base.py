"""The base adapters call a plug-in's code, check its answers and report its faults."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.plugins.checks import PLUGIN_ERRORS, PluginError, report
from rhythm_dungeon.plugins.seams import Plugin

P = TypeVar("P", bound=Plugin)
T = TypeVar("T")


class Adapter(Generic[P]):
    """Wraps a plug-in that takes settings. Data makes an instance wherever it gives them."""

    def __init__(self, name: str, plugin: type[P]) -> None:
        self.name = name
        self.settings = plugin

    def ask(
        self,
        world: World,
        method: Callable[..., object],
        *arguments: object,
        check: Callable[[Any], T],
        otherwise: T,
    ) -> T:
        """Returns a plug-in method's checked answer, or reports a fault and returns `otherwise`."""
        try:
            return check(method(*arguments))
        except PLUGIN_ERRORS as error:
            report(world, self.name, method, error)
            return otherwise

    def tell(self, world: World, method: Callable[..., object], *arguments: object) -> None:
        """Calls a plug-in's method whose answer is not used, and reports any fault."""
        self.ask(world, method, *arguments, check=lambda _: None, otherwise=None)


class NamedAdapter(Adapter[P]):
    """Wraps a plug-in that takes no settings, and that data only names."""

    def __init__(self, name: str, plugin: type[P]) -> None:
        if plugin.model_fields:
            first = next(iter(plugin.model_fields))
            raise PluginError(
                f"this seam takes no settings; make `{first}` a ClassVar or a constant"
            )
        self.name = name
        self.plugin = plugin()
