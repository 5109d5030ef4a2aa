format: 1

key:
  description: Opens one locked door or chest.
  price: 40
gold_key:
  description: Opens one golden lock.
  price: 120

# Stand-ins. In play, each becomes a ware that the hero lacks, or else half its price in gold.
any_relic:
  description: A relic.
  draws: relic
  price: 100
relic_choice:
  description: One of two relics, of your choice.
  draws: relic
  choices: 2
  price: 100
any_treasure:
  description: A weapon or a piece of gear.
  draws: treasure
  price: 100
any_weapon:
  description: A weapon.
  draws: weapon
  price: 100
any_gear:
  description: A piece of gear.
  draws: gear
  price: 100
any_supply:
  description: Something to use.
  draws: supply
  price: 40
any_food:
  description: Something to eat.
  draws: food
  price: 20

# Used up at once.
coin:
  description: One piece of gold.
  gold: 1
coins:
  description: Ten pieces of gold.
  gold: 10
apple:
  description: Heals one heart.
  heals: 1
  price: 40
  tier: 1
heart:
  description: Heals two hearts.
  heals: 2
  price: 40
cheese:
  description: Heals two hearts.
  heals: 2
  price: 70
  tier: 1
roast:
  description: Heals four hearts.
  heals: 4
  price: 120
  tier: 2
  unlocked_by: herbalist
haste:
  description: Half a beat less between strikes, on this floor.
  haste_beats: 0.5
  price: 40

# Kept until their charges are used.
potion:
  description: Drink it when you are hurt, to heal.
  use:
    charges: 1
    when: wounded
    unless: {has: drinking}
    do: {give: drinking, to: self}
    shortcut: heal
  price: 60
  tier: 1
  unlocked_by: herbalist
bomb:
  description: Set it and walk away. Deals 3 damage all round.
  use:
    charges: 1
    do: {set_down: bomb}
    shortcut: bomb
  price: 30
  tier: 1
encore:
  description: Your prize for beating the song to the stairs. Heals two hearts.
  heals: 2
  price: 40
frost_wand:
  description: Freezes the enemy ahead. A blow then shatters the ice.
  use:
    charges: 3
    do: {shoot: frost, status: freeze}
  price: 70
  tier: 1
love_charm:
  description: The enemy ahead fights on your side for a while.
  use:
    charges: 2
    do: {shoot: kiss, status: charm}
  price: 90
  tier: 1
music_box:
  description: Every enemy within three steps falls asleep.
  use:
    charges: 1
    do: {give: sleep, to: foes, within_tiles: 3}
  price: 60
  tier: 1
quicksilver:
  description: For 16 beats, strike a beat sooner and dodge two sooner.
  use:
    charges: 1
    unless: {has: haste}
    do: {give: haste, to: self}
  price: 40
  tier: 1

# Spells.
bubble:
  description: Traps the enemy ahead; press again to pop it.
  use:
    do: {shoot: bubble, status: bubble, accepted_as: bubble}
    instead: {hurt: 1, to: nearest_foe, having: bubble}
    cooldown_beats: 16
    shares_cooldown: spell
    shortcut: bubble
  price: 140
  tier: 2
tornado:
  description: Kills every small enemy in a line ahead.
  use:
    do: {shoot: tornado, slays: true, pierces: true, accepted_as: tornado}
    cooldown_beats: 16
    shares_cooldown: spell
    shortcut: tornado
  price: 220
  tier: 2
  unlocked_by: bard

# Armour.
leather_armour:
  description: Absorbs one blow on each floor. Twenty kills repair it.
  slot: armour
  boons: {armour: 1}
  triggers: {on: kill, every: 20, do: {ready: armour}}
  price: 150
  tier: 3
chain_mail:
  description: Absorbs two blows on each floor. Dodges take a beat longer to return.
  slot: armour
  boons: {armour: 2, dodge_haste_beats: -1}
  price: 230
  tier: 3
  unlocked_by: smith
plate_armour:
  description: Absorbs three blows a floor. 2 less guard. Dodge 4 beats later.
  slot: armour
  boons: {armour: 3, guard_points: -2, dodge_haste_beats: -4}
  price: 260
  tier: 3
  unlocked_by: smith

# Rings.
ring_of_might:
  description: The first hit in every 12 beats deals 1 more.
  triggers: {on: hit, do: {hurt: 1, to: other}, cooldown_beats: 12}
  price: 180
  tier: 2
ring_of_gold:
  description: Each new floor pays you 30 gold.
  triggers: {on: level_start, do: {gold: 30}}
  price: 100
  tier: 1
  unlocked_by: jeweller
ring_of_mending:
  description: Every tenth kill heals a heart.
  boons: {health_per_kill: 0.1}
  price: 200
  tier: 1
  unlocked_by: herbalist
ring_of_rhythm:
  description: A miss or a wound costs only one step of the groove.
  boons: {steady_groove: true}
  price: 90
  tier: 1
  unlocked_by: bard
ring_of_thorns:
  description: Deals 1 damage to an enemy that strikes you or your guard.
  boons: {thorns: 1}
  price: 140
  tier: 1
ring_of_haste:
  description: A kill readies your weapon at once.
  triggers: {on: kill, do: {ready: weapon}}
  price: 180
  tier: 2
  unlocked_by: jeweller

# Other gear.
heart_vessel:
  description: One more heart.
  boons: {health: 1}
  most: 2
  price: 180
  tier: 2
lantern:
  description: See three tiles further in the dark.
  boons: {sight_tiles: 3}
  price: 50
  tier: 1
map:
  description: Shows the layout of every floor.
  boons: {reveals_layout: true}
  price: 70
  tier: 1
  unlocked_by: scout
boots:
  description: Dodge a beat sooner.
  boons: {dodge_haste_beats: 1}
  price: 80
  tier: 1
  unlocked_by: scout
buckler:
  description: Two more points of guard.
  boons: {guard_points: 2}
  price: 80
  tier: 1
phoenix_feather:
  description: Rise once from a fatal blow, with three hearts.
  revives: 3
  price: 280
  tier: 3
broken_heart:
  description: One heart container, for the rest of the run.
  boons: {health: -1}
  most: 99
