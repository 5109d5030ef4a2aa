"""These functions write the cards of shrines and rerolls, from the terms that the engine keeps."""

from collections.abc import Iterator

from rhythm_dungeon.engine.definitions.level import Thing
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.shrines import ShrineRefusal, oldest_relic, refusal
from rhythm_dungeon.engine.world.frame import Player
from rhythm_dungeon.ui.notices import readable_name
from rhythm_dungeon.ui.play.item_labels import (
    ItemLabel,
    family_note,
    hearts_in_words,
    item_label,
    status_description,
    use_prompt,
)

_REFUSALS = {
    ShrineRefusal.NO_RELIC: "You have no relic to give",
    ShrineRefusal.LAST_HEART: "It never takes your last heart",
    ShrineRefusal.HAS_ENOUGH: "You can carry no more",
    ShrineRefusal.UNHURT: "You are not hurt",
}


def reroll_label(reroll: Thing, player: Player) -> ItemLabel:
    words = "New wares for this shop. Each reroll costs more."
    return ItemLabel("Reroll", "things/reroll", words, use_prompt(reroll, player, "reroll"))


def shrine_label(shrine: Thing, player: Player, rules: Rules) -> ItemLabel:
    """Returns a shrine's card, which says what the hero gives and gets before either happens."""
    give = " ".join(_costs(shrine, player, rules)) or "Nothing."
    terms = f"Give: {give}\nGet: {' '.join(_prizes(shrine, rules))}"
    refused = refusal(rules, shrine, player)
    prompt = _REFUSALS[refused] if refused else use_prompt(shrine, player, "accept")
    note = "\n".join(filter(None, (family_note(shrine.item, player, rules), prompt)))
    return ItemLabel(readable_name(shrine.bargain), f"things/{shrine.sprite}", terms, note)


def _costs(shrine: Thing, player: Player, rules: Rules) -> Iterator[str]:
    cost = rules.shrines[shrine.bargain].give
    if shrine.price:
        yield f"{shrine.price} gold."
    if shrine.hearts:
        yield f"{hearts_in_words(shrine.hearts)}."
    if cost.burden:
        yield item_label(cost.burden, rules).description
    if cost.curse:
        yield f"A curse. {status_description(cost.curse, rules)}"
    if cost.relic:
        relic = oldest_relic(rules, player)
        yield f"Your {readable_name(relic)}." if relic else "Your oldest relic."
    if cost.fight:
        enemies = "1 enemy" if cost.fight.count == 1 else f"{cost.fight.count} enemies"
        yield f"A fight with {enemies}."


def _prizes(shrine: Thing, rules: Rules) -> Iterator[str]:
    prize = rules.shrines[shrine.bargain].get
    if shrine.gold:
        yield f"{shrine.gold} gold."
    if prize.hearts:
        yield f"{hearts_in_words(prize.hearts)} healed."
    if prize.blessing:
        yield status_description(prize.blessing, rules)
    if shrine.item:
        label = item_label(shrine.item, rules)
        is_drawn_later = shrine.item in rules.items and rules.items[shrine.item].draws
        yield label.description if is_drawn_later else f"{label.name}. {label.description}"
