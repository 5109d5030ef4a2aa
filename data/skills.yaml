format: 1

# Striking.
haste:
  description: Every third hit readies your weapon at once.
  triggers: {on: hit, every: 3, do: {ready: weapon}}
might:
  description: Every fourth hit deals 1 more.
  triggers: {on: hit, every: 4, do: {hurt: 1, to: other}}
reach:
  description: Strike from a tile further, but a beat slower.
  boons: {reach_tiles: 1, haste_beats: -1}
bash:
  description: Your strikes stagger sooner.
  boons: {poise: 1}
brawn:
  description: A heavy strike deals 1 more.
  boons: {heavy_damage: 1}
cleave:
  description: A kill deals 1 to the enemies beside the victim.
  triggers: {on: kill, do: {hurt: 1, to: foes, around: other, within_tiles: 1}}
finisher:
  description: Once in 12 beats, a hit that leaves 1 health kills.
  triggers:
    on: hit
    when: [{type: alive, of: other}, {health_at_most: 1, of: other}]
    do: {hurt: 1, to: other}
    cooldown_beats: 12
interrupt:
  description: A hit on an enemy that is winding up deals 1 more.
  triggers: {on: hit, when: {type: attacking, of: other}, do: {hurt: 1, to: other}}
last_stand:
  description: With two hearts or fewer, every hit deals 1 more.
  triggers: {on: hit, when: {health_at_most: 2}, do: {hurt: 1, to: other}}
giant_slayer:
  description: Every second hit on a boss deals 1 more.
  triggers: {on: hit, when: {type: boss, of: other}, every: 2, do: {hurt: 1, to: other}}
momentum:
  description: Every third kill hastens you for 6 beats.
  triggers: {on: kill, every: 3, do: {give: haste, to: self, beats: 6}}

# Staying alive.
vigour:
  description: One more heart.
  boons: {health: 1}
  ranks: 2
bulwark:
  description: Shrug off one more blow on each floor. Two hearts fewer.
  boons: {armour: 1, health: -2}
nimble:
  description: Dodge a beat sooner, and hold one more point of guard.
  boons: {dodge_haste_beats: 1, guard_points: 1}
  ranks: 2
herbalist:
  description: Potions and food heal one more heart.
  boons: {healing: 1}
second_wind:
  description: Each new floor heals a heart.
  triggers: {on: level_start, do: {heal: 1}}
shove:
  description: Whoever you block is thrown back two tiles.
  triggers: {on: blocked, when: {within: 2}, do: {push: 2, to: other}}
grit:
  description: A wound readies your weapon, your dodge and your guard.
  triggers: {on: hurt, do: [{ready: weapon}, {ready: dodge}, {ready: guard}]}

# Supplies and fortune.
greed:
  description: Each enemy drops 2 more gold.
  boons: {gold_per_kill: 2}
  ranks: 2
groove:
  description: The groove builds twice as fast.
  boons: {groove_percent: 100}
sapper:
  description: A bomb now and on each floor. Bombs deal 1 more to enemies.
  boons: {bomb_damage: 1}
  floor_charges: {bomb: 1}
  ranks: 2
frostcraft:
  description: Two shots of the frost wand, now and on each floor.
  floor_charges: {frost_wand: 2}
charmer:
  description: A love charm now and on each floor.
  floor_charges: {love_charm: 1}
lullaby:
  description: A turn of the music box, now and on each floor.
  floor_charges: {music_box: 1}
