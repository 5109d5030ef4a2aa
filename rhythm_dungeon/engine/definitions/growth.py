from rhythm_dungeon.engine.definitions.settings import Settings


class SkillDefinition(Settings):
    description: str = ""
