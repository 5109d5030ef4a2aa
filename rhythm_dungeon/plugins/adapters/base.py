from collections.abc import Callable
from typing import Any, Generic, TypeVar

from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.plugins.checks import MISTAKES, UnusableError, report
from rhythm_dungeon.plugins.seams import Plugin

P = TypeVar("P", bound=Plugin)
T = TypeVar("T")


class Adapter(Generic[P]):
    """For a plug-in of which data makes an instance wherever it gives settings."""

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
        """The one way into a plug-in's code during a beat."""
        try:
            return check(method(*arguments))
        except MISTAKES as error:
            report(world, self.name, method, error)
            return otherwise

    def tell(self, world: World, method: Callable[..., object], *arguments: object) -> None:
        self.ask(world, method, *arguments, check=lambda _: None, otherwise=None)


class NamedAdapter(Adapter[P]):
    """For one that data only names."""

    def __init__(self, name: str, plugin: type[P]) -> None:
        if plugin.model_fields:
            first = next(iter(plugin.model_fields))
            raise UnusableError(
                f"this seam takes no settings; make `{first}` a ClassVar or a constant"
            )
        self.name = name
        self.plugin = plugin()
