format: 1

sword:
  description: Plain and sure.
  poise: 1
  price: 40
cleaver:
  description: Staggers sooner.
  poise: 2
  price: 70
scimitar:
  description: Two strikes in three beats.
  poise: 1
  attack_beats: -0.5
  price: 140
  tier: 2
club:
  description: Slow and crushing. Deals 2 every third beat.
  feedback: bludgeon
  damage: 1
  poise: 2
  attack_beats: 1
  price: 90
  tier: 1
spear:
  description: Strikes from two tiles away.
  feedback: point
  poise: 1
  reach_tiles: 1
  price: 110
  tier: 2
glaive:
  description: Long and slow. Deals 2 from two tiles away.
  feedback: broad_blade
  damage: 1
  poise: 2
  reach_tiles: 1
  attack_beats: 1
  price: 200
dagger:
  description: Four strikes in five beats, but it staggers nobody.
  feedback: point
  attack_beats: -0.75
  price: 120
  tier: 1
rapier:
  description: Lunges in from two tiles away for 1 more damage. Never staggers.
  feedback: point
  reach_tiles: 1
  lunge_damage: 1
  price: 150
  tier: 1
  unlocked_by: scout
broadsword:
  description: Cuts the three tiles in front.
  feedback: broad_blade
  poise: 1
  sweeps:
    - {ahead: 1, right: -1}
    - {ahead: 1, right: 1}
  price: 110
  tier: 1
axe:
  description: Slow. Deals 2 in front and to either side.
  feedback: broad_blade
  damage: 1
  poise: 1
  attack_beats: 1
  sweeps:
    - {right: -1}
    - {right: 1}
  price: 170
  tier: 2
whip:
  description: Lashes all in a line of three. Slow; never staggers.
  feedback: whip
  reach_tiles: 2
  attack_beats: 1
  sweeps:
    - {ahead: 2}
    - {ahead: 3}
  price: 160
  tier: 3
flail:
  description: Hits all round you, and knocks back. A little slow.
  feedback: broad_blade
  poise: 1
  knockback_tiles: 1
  attack_beats: 0.5
  sweeps:
    - {ahead: 1, right: -1}
    - {ahead: 1, right: 1}
    - {right: -1}
    - {right: 1}
    - {ahead: -1, right: -1}
    - {ahead: -1}
    - {ahead: -1, right: 1}
  price: 170
  tier: 2
  unlocked_by: sapper
hammer:
  description: Very slow. Deals 3 to two in a line, and breaks guards.
  feedback: bludgeon
  damage: 2
  poise: 3
  guard_damage: 3
  attack_beats: 2.5
  sweeps:
    - {ahead: 2}
  price: 220
  tier: 2
  unlocked_by: smith
