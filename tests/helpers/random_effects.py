"""These helpers write a pack of random statuses, triggers and uses, for the referee to judge."""

import json

from tests.helpers.room import library

STATUSES = ["freeze", "burn", "slow", "haste", "charm", "sleep", "bind", "odd_0", "odd_1", "odd_2"]
MOMENTS = [
    *("beat", "level_start", "hit", "kill", "leap_over", "give_status", "foe_parries", "hurt"),
    *("died", "step", "dodge", "strike", "parried", "blocked", "status", "status_ended", "use"),
    *("pushed", "staggered", "healed", "alert", "windup", "swing", "appear", "blast", "custom"),
]
WATCHED = ("hurt", "died", "status", "windup", "pushed", "healed")
HERO_EFFECTS = ("strike", "shoot", "ready", "gold", "groove", "gain")
ANY_EFFECTS = ("give", "give", "give", "cure", "heal", "hurt", "hurt", "push", "stagger", "blast")


def random_effect(draw, sorts, has_other=True):
    to = {"to": draw.choice(["self", "foes", "nearest_foe", "allies", "everyone"])}
    if has_other and draw.random() < 0.5:
        to = {"to": "other"}
    elif to["to"] != "self":
        to["within_tiles"] = draw.randint(1, 4)
    status = draw.choice(STATUSES)
    return {
        "give": {"give": status, "beats": draw.randint(0, 5), **to},
        "cure": {"cure": status, **to},
        "heal": {"heal": 1, **to},
        "hurt": {"hurt": 1, **to},
        "push": {"push": draw.randint(1, 2), **to},
        "stagger": {"stagger": draw.randint(1, 2), **to},
        "blast": {"blast": 1, "fuse_beats": 1, "status": status, "knockback_tiles": 1},
        "noise": {"noise": 6},
        "announce": {"announce": "echo"},
        "strike": {"type": "strike", **to},
        "shoot": {"shoot": "frost", "status": status, "damage": 1, "pierces": draw.random() < 0.5},
        "set_down": {"set_down": "bomb"},
        "ready": {"ready": draw.choice(["weapon", "heavy", "dodge", "guard", "armour", "items"])},
        "gold": {"gold": 1},
        "groove": {"groove": 3},
        "gain": {"gain": draw.choice(["potion", "apple", "frost_wand", "chain_mail"])},
        "summon": {"type": "summon", "kind": "slime", "count": 1, "max_alive": 1},
        "alarm": "alarm",
    }[draw.choice([*ANY_EFFECTS, "noise", "announce", *sorts])]


def random_triggers(draw, sorts=()):
    triggers = []
    for _ in range(draw.randint(1, 2)):
        on = draw.choice(MOMENTS)
        trigger = {"on": on, "do": [random_effect(draw, sorts) for _ in range(draw.randint(1, 2))]}
        if on in WATCHED and draw.random() < 0.3:
            trigger["whose"] = draw.choice(["foe", "ally", "anyone"])
        limits = [{}, {"every": 3}, {"cooldown_beats": 4}, {"when": {"chance": 0.3}}]
        triggers.append(trigger | draw.choice(limits[on == "beat" :]))
    return triggers


def random_status(draw):
    options = {
        "holds": True,
        "dazes": True,
        "team": draw.choice(["player", "rebels"]),
        "skipped_steps_percent": draw.choice([25, 50, 90]),
        "skipped_rests_percent": draw.choice([34, 100]),
        "extra_cooldown_beats": draw.choice([-2, 2]),
        "ends_on_hit": True,
        "ends_with_giver": True,
        "boons": {"health": 1, "guard_points": 1, "armour": 1},
        "triggers": random_triggers(draw, HERO_EFFECTS),
        "then": random_effect(draw, HERO_EFFECTS),
    }
    return {"beats": draw.randint(1, 6), **dict(draw.sample(list(options.items()), 4))}


def write_random_pack(folder, draw):
    """Writes a pack whose hero starts with random gear, and whose enemies have random triggers."""
    items = {
        f"relic_{n}": {"triggers": random_triggers(draw, (*HERO_EFFECTS, "set_down"))}
        for n in range(4)
    }
    for n in range(3):
        effect = random_effect(draw, ("shoot", "shoot", "set_down"), has_other=False)
        items[f"wand_{n}"] = {"use": {"do": effect, "charges": 5 * n, "cooldown_beats": 2}}
    items["sampler"] = {  # Whatever else is drawn, every status comes up.
        "triggers": [
            {"on": "beat", "every": draw.randint(7, 19), "do": {"give": name, "to": "nearest_foe"}}
            for name in STATUSES
        ]
    }
    kinds, traps = list(library().kinds), list(library().own_rules.traps)
    enemies = {k: {"triggers": random_triggers(draw, ("summon", "alarm"))} for k in kinds[::2]}
    for kind in draw.sample(kinds, 4):
        enemies.setdefault(kind, {})["statuses"] = draw.choice(STATUSES)
    for kind in draw.sample(kinds, 8):
        for name, action in library().kinds[kind].actions.items():
            if action.own_attack and action.own_attack.type != "throw":
                attack = {"status": draw.choice(STATUSES), "status_beats": draw.randint(1, 3)}
                enemies.setdefault(kind, {})["actions"] = {name: {"attack": attack}}
    data = {
        "statuses": {name: random_status(draw) for name in STATUSES[-3:]},
        "items": items,
        "enemies": enemies,
        "traps": {name: {"status": draw.choice(STATUSES)} for name in traps},
        "weapons": {"sword": {"triggers": random_triggers(draw, HERO_EFFECTS)}},
        "hero": {"items": [*items, "bubble"]},
    }
    (folder / "data").mkdir(parents=True)
    (folder / "data" / "random.yaml").write_text(json.dumps(data, indent=1))
    return folder
