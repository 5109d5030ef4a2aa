format: 1

haste:
  description: A quarter of a beat less between strikes.
  boons: {haste_beats: 0.25}
  ranks: 2
vigour:
  description: One more heart.
  boons: {health: 1}
  ranks: 2
might:
  description: Every fourth strike deals 1 more damage.
  boons: {damage: 0.25}
  ranks: 2
bulwark:
  description: Shrug off one more blow on each floor.
  boons: {armour: 1}
nimble:
  description: Dodge a beat sooner, and hold one more point of guard.
  boons: {dodge_haste_beats: 1, guard_points: 1}
  ranks: 2
herbalist:
  description: Potions and food heal one more heart.
  boons: {healing: 1}
reach:
  description: Strike from a tile further, but half a beat slower.
  boons: {reach_tiles: 1, haste_beats: -0.5}
greed:
  description: Enemies drop 30% more gold.
  boons: {gold_percent: 30}
  ranks: 2
sapper:
  description: A bomb now and on each floor. Bombs deal 1 more to enemies.
  boons: {bomb_damage: 1}
  floor_charges: {bomb: 1}
  ranks: 2
groove:
  description: The groove builds twice as fast.
  boons: {groove_percent: 100}
