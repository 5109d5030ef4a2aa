format: 1
# A win opens the next rung, and the rules add up in this order. docs/bosses.md explains them.

short_songs:
  description: Every floor's song ends a fifth sooner.
  icon: encore
  settings: {zones: {all: {par_percent: 80}}}
bare_shelves:
  description: Shops sell no food.
  icon: apple
  settings: {zones: {all: {shop_food: false}}}
locked_doors:
  description: A golden door bars the way on every floor.
  icon: gold_key
  settings: {zones: {all: {lock_chance: 1}}}
no_rest:
  description: Traps fire and guards stay awake in a break.
  icon: campfire
  settings: {sections: {break: {traps_rest: false, guards_doze: false}}}
long_choruses:
  description: A boss's verse is short, and its chorus is long.
  icon: war_drum
  settings: {zones: {all: {boss_song_plan: "verse 4, chorus 8, break 2"}}}
hounded:
  description: Pursuers come twice as often, and four may hunt at once.
  icon: tuning_fork
  settings: {zones: {all: {song_end: {every_bars: 4, max_pursuers: 4}}}}
crowds:
  description: One more enemy may attack at a time.
  icon: sword
  settings: {combat: {max_attackers: 3}}
no_encore:
  description: Reaching the stairs in time no longer heals.
  icon: stairs
  settings: {zones: {all: {song_end: {prize: null}}}}
no_choice:
  description: A boss leaves one relic, and no choice.
  icon: chest
  settings:
    zones: {crypt: &one {boss_prize: any_relic}, grotto: *one, ballroom: *one}
lights_out:
  description: No lamp burns on any floor.
  icon: lamp_unlit
  settings: {zones: {all: {lamps: false}}}
