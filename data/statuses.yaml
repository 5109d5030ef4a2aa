format: 1

freeze:
  description: Frozen solid. A blow shatters the ice for at least 2.
  beats: 6
  boss_beats: 2
  holds: true
  ends_on_hit: true
  break_damage: 2
  cures: [burn]
  sign: status_freeze
  cover: ice
  tint: cyan
burn:
  description: Fire wounds an enemy on every second beat. For you it marks the floor, so keep moving.
  beats: 4
  cures: [freeze]
  triggers:
    - {on: beat, when: {rhythm: x.}, do: {hurt: 1, to: self}}
  sign: status_burn
  cover: embers
slow:
  description: Slowed. It misses every second step, and strikes less often.
  beats: 12
  boss_beats: 6
  skipped_steps_percent: 50
  extra_cooldown_beats: 2
  boons: {haste_beats: -1, dodge_haste_beats: -2}
  cures: [haste]
  sign: status_slow
  tint: stone
haste:
  description: Hastened. It never rests, and strikes more often.
  beats: 16
  skipped_rests_percent: 100
  extra_cooldown_beats: -1
  boons: {haste_beats: 1, dodge_haste_beats: 2}
  cures: [slow]
  sign: status_haste
charm:
  description: Charmed. It fights on your side.
  beats: 24
  boss_beats: 0
  team: player
  sign: status_charm
  tint: pink
sleep:
  description: Asleep. A blow wakes it, and deals at least 3.
  beats: 16
  boss_beats: 0
  holds: true
  dazes: true
  ends_on_hit: true
  break_damage: 3
  sign: status_sleep
  pose: sleep
  tint: mist

frailty:
  description: For your next 10 kills, every wound takes two hearts.
  beats: null
  lingers: true
  triggers: {on: kill, every: 10, do: {cure: frailty}}
  boons: {least_wound: 2}
  sign: status_frailty
gloom:
  description: For your next 10 kills, you see three tiles less and dodge 4 beats later.
  beats: null
  lingers: true
  triggers: {on: kill, every: 10, do: {cure: gloom}}
  boons: {sight_tiles: -3, dodge_haste_beats: -4}
  sign: status_gloom
challenger:
  description: Called by a shrine, which pays when all of them are dead.
  beats: null
  sign: status_challenger
laden:
  description: It has 20 of your gold. Kill it to win that back.
  beats: null
  triggers: {on: died, do: {gold: 20}}
  sign: things/coin
  tint: gold

bind:
  description: Bound. Press anything to struggle free.
  beats: 2
  holds: true
  ends_with_giver: true
  sign: status_bind
  cover: bind
  moment: bound
  end_moment: freed
reeling:
  description: Reeling from a broken guard. The next press only regains your footing.
  beats: 1
  holds: true
  sign: stagger
bubble:
  description: In a bubble. A blow pops it for at least 3.
  beats: 8
  holds: true
  ends_on_hit: true
  break_damage: 3
  cover: bubble
  moment: bubbled
  end_moment: pop
drinking:
  description: A potion is about to work. A wound wastes it.
  beats: 2
  ends_on_hit: true
  then: {heal: 2, boosted: true}
  sign: things/potion
  moment: drink
