from rhythm_dungeon.engine.definitions.settings import Settings


class TrapDefinition(Settings):
    description: str = ""
