format: 1

crypt:
  description: The restless dead, who fight hand to hand, among spikes.
  title: The Crypt
  tileset: crypt
  shape: halls
  rooms: 6
  music: crypt_steps
  tempo_percents: [96, 100, 104]
  follows_song: true
  par_bars: 40
  more_par_bars: 4
  song_end: {prize: encore, prize_gold: 30, pursuer: timekeeper}
  mix:
    {cultist: 4, slime: 4, skeleton: 3, hound: 3, golem: 2, soldier: 1, acid_slime: 3,
     mummy: 4, gargoyle: 2, sneak_thief: 1}
  enemies: 16
  more_enemies: 1
  hazard: spikes
  hazard_chance: 1
  tier: 1
  food: 1
  chests: 1
  gold_piles: 0
  pile_gold: 5
  chest_gold: 15
  shop_floor: every
  lock_chance: 0.4
  vault_chance: 0.4
  prisoner_chance: 0.35
  boss: bellringer
  boss_title: The Belfry
  boss_song_plan: verse 6, chorus 4, break 2
  boss_prize: relic_choice
  forks:
    treasury: &treasury
      title: The Treasury
      description: A vault and more gold, but more guards.
      icon: chest
      settings: {chests: 2, gold_piles: 4, vault_chance: 1, more_enemies: 3, more_par_bars: 8}
    dark: &dark
      title: The Dark Way
      description: No lamp burns, and lost gold lies about.
      icon: lamp_unlit
      settings: {lamps: false, gold_piles: 3}
    quiet: &quiet
      title: The Quiet Way
      description: Fewer foes and more food, but little gold.
      icon: campfire
      settings: {enemies: 13, food: 2, chests: 0, vault_chance: 0}
    slime_pits:
      title: The Slime Pits
      description: Slimes everywhere, and finer wares.
      icon: broadsword
      settings: {mix: {slime: 20, acid_slime: 10}, tier: 2}

grotto:
  description: Things that spit, leap and swarm, among geysers.
  title: The Grotto
  tileset: grotto
  icon: mushroom
  shape: caves
  rooms: 6
  music: grotto_drip
  tempo_percents: [96, 100, 104]
  follows_song: true
  par_bars: 43
  more_par_bars: 4
  song_end: {prize: encore, prize_gold: 45, pursuer: timekeeper}
  mix:
    {sporecap: 1, spider: 4, toad: 5, beetle: 4, cave_crab: 5, swarm: 5, archer: 2, thorny_tank: 3,
     slime: 3, sneak_thief: 1}
  enemies: 19
  more_enemies: 1
  pressure: {extra_attackers: 1}
  hazard: geyser
  hazard_chance: 1
  prop: stalagmite
  tier: 2
  food: 0
  chests: 1
  gold_piles: 0
  pile_gold: 10
  chest_gold: 25
  shop_floor: every
  food_price: 80
  lock_chance: 0.4
  vault_chance: 0.4
  prisoner_chance: 0.35
  boss: broodmother
  boss_title: The Nest
  boss_song_plan: verse 6, chorus 4, break 2
  boss_prize: relic_choice
  forks:
    treasury: *treasury
    dark: *dark
    quiet: *quiet
    webs:
      title: The Webs
      description: Spiders everywhere, and finer wares.
      icon: glaive
      settings: {mix: {spider: 25}, tier: 3}

ballroom:
  description: A drowned court that still dances in three-time, under falling icicles.
  title: The Frozen Ballroom
  tileset: ballroom
  shape: salons
  rooms: 6
  icon: ice_swan
  music: thin_ice
  tempo_percents: [96, 100, 104]
  follows_song: true
  par_bars: 56  # These are bars of three beats.
  more_par_bars: 4
  song_end: {prize: encore, prize_gold: 45, pursuer: timekeeper}
  mix:
    {belle: 4, beau: 2, marble_knight: 4, marble_bishop: 4, penguin: 6, swarm: 3, archer: 2,
     sneak_thief: 1}
  enemies: 20
  more_enemies: 1
  pressure: {extra_attackers: 1, extra_cooldown_beats: -1}
  hazard: icicles
  hazard_chance: 1
  prop: ice_swan
  tier: 2
  food: 0
  chests: 1
  gold_piles: 0
  pile_gold: 10
  chest_gold: 25
  shop_floor: every
  food_price: 80
  lock_chance: 0.4
  vault_chance: 0.4
  prisoner_chance: 0.35
  boss: frost_queen
  boss_title: The Hall of Mirrors
  boss_music: thin_ice
  boss_song_plan: verse 8, chorus 6, break 2
  boss_prize: relic_choice
  forks:
    treasury: *treasury
    dark: *dark
    quiet: *quiet
    chessboard:
      title: The Chessboard
      description: Knights and bishops, and finer wares.
      icon: statue
      settings: {mix: {marble_knight: 20, marble_bishop: 20}, tier: 3}

forge:
  description: A garrison and its engines, among flames.
  title: The Forge
  tileset: forge
  icon: anvil
  shape: machinery
  rooms: 6
  music: forge_fire
  tempo_percents: [96, 100, 104]
  follows_song: true
  par_bars: 48
  more_par_bars: 4
  song_end: {prize: encore, prize_gold: 60, pursuer: timekeeper}
  mix:
    {imp: 2, wraith: 3, sentry: 3, heavy: 3, duelist: 3, mage: 1, soldier: 2, swarm: 4,
     fire_elemental: 3, tin_drummer: 4, gargoyle: 1, sneak_thief: 1}
  enemies: 17
  more_enemies: 1
  pressure: {extra_attackers: 1}
  hazard: flames
  hazard_chance: 1
  tier: 3
  food: 0
  chests: 1
  gold_piles: 0
  pile_gold: 15
  chest_gold: 35
  shop_floor: every
  lock_chance: 0.4
  vault_chance: 0.4
  prisoner_chance: 0.35
  boss: cinder_king
  boss_title: The Last Dance
  boss_song_plan: verse 6, chorus 4, break 2
  forks:
    treasury: *treasury
    dark: *dark
    quiet: *quiet
    barracks:
      title: The Barracks
      description: Soldiers everywhere, and a full larder.
      icon: anvil
      settings: {mix: {soldier: 15, heavy: 8, duelist: 8}, food: 3}
