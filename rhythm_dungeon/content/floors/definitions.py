from rhythm_dungeon.engine.definitions.settings import Settings


class ZoneDefinition(Settings):
    description: str = ""


class CampaignDefinition(Settings):
    description: str = ""
