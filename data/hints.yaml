format: 1
# Each is shown once. Of those that are due together, the first here comes first.

ring_marks:
  conditions: [unblockable_mark]
  text: "No guard stops a ring mark.\nStep off it!"
  picture: mark_unblockable
  urgent: true

# Each hero's own rule.
keep_every_beat:
  conditions: [hero/jeweller]
  text: "From your first press, a missed beat\ncosts a heart. {wait} stands still in time."
  picture: beat
  urgent: true
spinning:
  conditions: [directions_only, near/shop]
  text: "To buy or take, stand on it and spin:\nfour turns clockwise. Any other way leaves."
  picture: things/pedestal
guard_by_direction:
  conditions: [directions_only, blockable_mark]
  text: "To guard, bump a wall, or press toward\nan enemy while your weapon rests."
  picture: things/buckler
  urgent: true
leap_by_direction:
  conditions: [directions_only, near_pit]
  text: "Press toward a pit to leap over it."
  picture: things/boots
knocking:
  conditions: [directions_only, near_terrain/cracked_wall]
  text: "Press toward a cracked wall twice\nto break it."
  picture: things/cracked_wall
backstabs:
  conditions: [hero/scout, enemy]
  text: "Enemies take {hero.notice_beats} beats to notice you.\nStrike before the ? turns into a !"
  picture: suspicious
  urgent: true
smoke:
  conditions: [hero/scout, alert_enemy]
  text: "Seen? Choose the smoke veil and press\n{item}: even a boss loses track of you."
  picture: things/smoke_veil
  urgent: true
chords:
  conditions: [hero/bard, enemy]
  text: "Each downbeat hits foes within two steps:\nverse 1, chorus 2. A break lulls them."
  picture: beat
  urgent: true

# For a player who has skipped First Steps.
first_step:
  conditions: [beginner]
  text: "Step on every beat with {move}.\nFind the stairs."
  picture: things/stairs
first_strike:
  conditions: [beginner, enemy]
  text: "Step toward an enemy to strike it.\nYour sword then rests a beat."
  picture: things/sword
  urgent: true
first_mark:
  conditions: [beginner, blockable_mark]
  text: "A marked tile is about to be hit.\nStep off it, or guard with {guard}."
  picture: mark
  urgent: true
first_pit:
  conditions: [beginner, near_pit]
  text: "Hold {dodge} and step, to leap\nover a pit or an enemy."
  picture: things/boots

# Fighting.
being_held:
  conditions: [bound]
  text: "You are held! Press a direction\non each beat to break free."
  picture: bind
  urgent: true
poised_enemies:
  conditions: [poised_enemy]
  text: "A double arrow: the enemy steps there,\nthen strikes. Be ready to step away."
  picture: arrow_poised
  urgent: true
slow_potions:
  conditions: [can_heal]
  text: "With a potion chosen, {item} drinks it.\nIt takes {statuses.drinking.beats} beats, and a hit wastes it."
  picture: things/potion
  urgent: true
enemy_guards:
  conditions: [guarding_enemy]
  text: "Strike a guarding enemy from the side,\nor break through: {heavy}, then strike."
  picture: things/buckler
  urgent: true
evasion:
  conditions: [evasive_enemy]
  text: "A blurred enemy slips a plain strike.\nHit it after its blow, or strike heavy."
  picture: evasive
  urgent: true
reeling:
  conditions: [status/reeling]
  text: "Your guard broke, and you reel for a beat.\nWhen it runs low, step away instead."
  picture: stagger
  urgent: true
pulses:
  conditions: [pulsing_enemy]
  text: "It hurts all round it, once a bar.\nStrike just after it pulses."
  picture: mark
  urgent: true
parry_cost:
  conditions: [parried]
  text: "A parry! It staggers the attacker, but\ncosts {hero.parry_guard_points} of your {hero.guard_points} guard points."
  picture: things/buckler
  urgent: true
guard_wear:
  conditions: [blocked]
  text: "Blocks wear a guard down. Lower yours\nfor {hero.guard_regain_beats} beats to regain a point."
  picture: things/buckler
stagger_stars:
  conditions: [staggered_enemy]
  text: "An enemy with stars is staggered.\nIt cannot hit back, so strike it."
  picture: stagger
sneaking:
  conditions: [unaware_enemy]
  text: "Keep out of an enemy's cone of sight\nto sneak by. Strikes make noise."
  picture: suspicious
  urgent: true
loud_steps:
  conditions: [loud_step, unaware_enemy]
  text: "A step after a missed beat is loud.\nKeep the beat to sneak; {wait} waits."
  picture: noise
  urgent: true
friends:
  conditions: [friend]
  text: "A green heart marks a friend.\nIt cannot hurt you, and makes way."
  picture: friend
  urgent: true
gangs:
  conditions: [flagged_enemy]
  text: "A flag marks another gang. Let gangs fight,\nbut keep off their marks."
  picture: team_flag
  urgent: true
trap_timing:
  conditions: [near_trap]
  text: "Traps fire in time with the music.\nCross just after they fire."
  picture: things/trap_spikes
  urgent: true
portal_swirls:
  conditions: [portal]
  text: "An enemy is about to appear\non each swirl."
  picture: portal
heavy_strikes:
  conditions: [died]
  text: "{heavy}, then strike, deals {hero.heavy.damage} damage\nand throws the enemy back."
  picture: things/hammer

# Things.
new_skill:
  conditions: [skill_offer]
  text: "You have earned a skill.\nChoose it with {use}, or {skills}."
  picture: things/skill_might
shopping:
  conditions: [near/shop]
  text: "Stand by a ware, and\nbuy it with {use}."
  picture: things/coins
rerolls:
  conditions: [near/reroll]
  text: "{use} at the dice pays for new wares.\nEach reroll costs more."
  picture: things/reroll
bargains:
  conditions: [near/shrine]
  text: "A shrine's card says what you give and get.\nAccept with {use}, or walk on."
  picture: things/shrine
relics:
  conditions: [relic]
  text: "A relic's picture pops up when it fires.\nPause to read what yours do."
  picture: things/any_relic
weapon_swap:
  conditions: [near/weapon]
  text: "Stand by a weapon, and\nswap yours for it with {use}."
  picture: things/axe
lifting:
  conditions: [near/barrel]
  text: "{use} lifts a pot or a barrel,\nand {use} again throws it."
  picture: things/pot
item_choice:
  conditions: [item_choice]
  text: "{next_item} chooses an item, and costs\nno beat. {item} uses it."
  picture: things/bomb
bomb_fuse:
  conditions: [has/bomb]
  text: "A bomb bursts {throwables.bomb.fuse_beats} beats after you\nset it. Walk off its marks!"
  picture: things/bomb
locks:
  conditions: [locked]
  text: "It is locked. Find a key,\nor buy one in a shop."
  picture: things/key

# Statuses.
frozen:
  conditions: [status/freeze]
  text: "Ice stops all action until it melts.\nA blow shatters it, for at least {statuses.freeze.break_damage}."
  picture: status_freeze
  urgent: true
burning:
  conditions: [status/burn]
  text: "Fire wounds on every second beat.\nIf you are alight, step off its marks."
  picture: status_burn
  urgent: true
slowed:
  conditions: [status/slow]
  text: "A slowed enemy misses every second step.\nIf you are slowed, your weapon rests longer."
  picture: status_slow
  urgent: true
hastened:
  conditions: [status/haste]
  text: "Haste quickens your strikes and dodges.\nA hastened enemy steps on every beat."
  picture: status_haste
  urgent: true
charmed:
  conditions: [status/charm]
  text: "A charmed enemy fights on your side.\nIts heart fades as the charm wears off."
  picture: status_charm
  urgent: true
put_to_sleep:
  conditions: [status/sleep]
  text: "A sleeper forgets you. Slip away,\nor wake it with a blow for at least {statuses.sleep.break_damage}."
  picture: status_sleep
  urgent: true

# Wiring.
lever:
  conditions: [near/lever]
  text: "Press toward a lever to pull it.\nIt works whatever bears the same rune."
  picture: things/lever
plate:
  conditions: [near/plate]
  text: "A plate works whatever bears its rune,\nwhile anything stands on it."
  picture: things/plate
gate:
  conditions: [near/gate]
  text: "No key opens a gate. Find what bears\nits rune, or else fight on."
  picture: things/gate
teleporter:
  conditions: [near/teleporter]
  text: "A teleporter sends you to the tile\nthat bears the same rune."
  picture: things/teleporter
conveyor:
  conditions: [near_conveyor]
  text: "A lit belt moves on the next beat,\nand carries whatever stands on it."
  picture: things/conveyor_ready
pushable_block:
  conditions: [near/block]
  text: "Step into a block to push it.\nIt holds a plate down, and fills a pit."
  picture: things/block

# Terrain.
crumbling_floor:
  conditions: [near_terrain/crumbling_floor]
  text: "Loose slabs fall {terrain.crumbling_floor.crumble_beats} beats after you step\non them. Keep moving. They come back."
  picture: things/crumbling_floor
rhythm_floor:
  conditions: [near_terrain/rhythm_floor]
  text: "This floor comes and goes to a rhythm.\nStep on as its outline shows."
  picture: things/rhythm_floor
ice:
  conditions: [near_terrain/ice]
  text: "You slide to the end of the ice.\nYou can still strike, and sidestep marks."
  picture: things/ice
water:
  conditions: [near_terrain/water]
  text: "Each tile of water takes two presses,\nand enemies hear you splash."
  picture: things/water
cracked_wall:
  conditions: [near_terrain/cracked_wall]
  text: "A cracked wall may hide a room. Face it\nand press {heavy} twice, or bomb it."
  picture: things/cracked_wall

# The song.
pursuer:
  conditions: [pursued]
  text: "The song is over, and pursuers will keep\ncoming. They drop nothing. Find the stairs!"
  picture: song_end
  urgent: true
chorus:
  conditions: [section_coming/chorus]
  text: "In a chorus, enemies skip some rests\nand gold pays more. Watch their arrows."
  picture: chorus
break:
  conditions: [section/break]
  text: "In a break, traps rest and guards doze.\nSneak past, but do not brush them."
  picture: doze
prize:
  conditions: [prize_waiting]
  text: "Reach the stairs before the song ends\nto win a prize. The strip counts the bars."
  picture: things/encore

# The run.
waiting:
  conditions: [no_beat]
  text: "{wait} waits a beat,\nand keeps your groove."
  picture: beat
groove_gain:
  conditions: [groove]
  text: "Your groove multiplies gold and score.\nPress on every beat to raise it."
  picture: things/skill_groove
groove_top:
  conditions: [heavy_downbeats]
  text: "Full groove! Strike as the gold swords\nmeet, and the blow is heavy."
  picture: tick_heavy
groove_loss:
  conditions: [groove_lost]
  text: "A missed beat or a wound ends your\ngroove. To stand still, press {wait}."
  picture: things/ring_of_rhythm
the_map:
  conditions: [dark]
  text: "{map} shows the map. {pause} pauses,\nand lists the hints that you have read."
  picture: things/map
