format: 1

# The plain kinds wait for no token.
stab:
  description: A quick blow at the tile beside it.
  windup_beats: 1
  recovery_beats: 1
  cooldown_beats: 1  # The opening in which to step up to one that will not come to you.
  token: false
nibble:
  description: A quick bite, and a long pause.
  feedback: bite
  windup_beats: 1
  recovery_beats: 2
  token: false
body_slam:
  description: A slow, heavy blow that throws the player back.
  feedback: smash
  windup_beats: 2
  recovery_beats: 2
  damage: 2
  knockback_tiles: 2
  token: false
grab:
  description: Goes through a guard, and holds the player until they struggle free.
  feedback: grab
  windup_beats: 2
  recovery_beats: 3
  status: bind
  status_beats: 2
  unblockable: true
  token: false

# Anyone's
punch:
  description: A bare-handed blow.
  windup_beats: 1
  recovery_beats: 2
  cooldown_beats: 1
slow_blow:
  description: A plain blow with a long wind-up, and a long pause.
  windup_beats: 2
  recovery_beats: 3
  token: false
lob:
  description: Throws what it carries at the player's tile.
  feedback: lob
  type: throw
  min_range_tiles: 3
  range_tiles: 8
  windup_beats: 3
  recovery_beats: 2

# Soldier
soldier_slash_2:
  description: The second cut, with a step after a player who backed away.
  feedback: lunge
  windup_beats: 1
  recovery_beats: 2
  range_tiles: 2
  lunge: true
soldier_slash:
  description: A cut that also marks the tile ahead of a player on the move.
  feedback: blade
  windup_beats: 1
  recovery_beats: 1
  cooldown_beats: 3
  lead: true
  follow_ups: [soldier_slash_2]

# Heavy
heavy_smash:
  description: A wide, crushing blow that follows the player as it winds up.
  feedback: smash
  pattern: arc
  windup_beats: 2
  recovery_beats: 2
  cooldown_beats: 3
  tracking: true
  damage: 2
  guard_damage: 2
  knockback_tiles: 2
ground_slam:
  description: Shakes every tile round it. No guard stops that.
  feedback: quake
  type: area
  radius_tiles: 1
  range_tiles: 2
  windup_beats: 2
  recovery_beats: 3
  cooldown_beats: 8
  damage: 2
  knockback_tiles: 2
  noise_tiles: 6
heavy_charge:
  description: Runs the player down from afar. No guard stops it.
  feedback: rush
  type: charge
  min_range_tiles: 3
  range_tiles: 7
  windup_beats: 2
  recovery_beats: 3
  cooldown_beats: 12
  damage: 2
  knockback_tiles: 1

# Duelist
quick_slash_3:
  description: The last of three cuts, which leaves it wide open.
  feedback: lunge
  windup_beats: 1
  recovery_beats: 3
  range_tiles: 2
  lunge: true
  knockback_tiles: 1
quick_slash_2:
  description: The second of three cuts, with a step forward.
  feedback: lunge
  windup_beats: 1
  recovery_beats: 0
  range_tiles: 2
  lunge: true
  follow_ups: [quick_slash_3]
quick_slash:
  description: The first of up to three cuts, with no pause between them.
  feedback: blade
  windup_beats: 1
  recovery_beats: 0
  cooldown_beats: 3
  follow_ups: [quick_slash_2]
lunge:
  description: A thrust along a line, from two or three tiles away.
  feedback: lunge
  lunge: true
  pattern: line
  min_range_tiles: 2
  range_tiles: 3
  windup_beats: 1
  recovery_beats: 2
  cooldown_beats: 6

# Archer
arrow_shot:
  description: An arrow, aimed ahead of a player on the move. A guard sends it back.
  feedback: bow
  type: projectile
  sprite: arrow
  min_range_tiles: 2
  range_tiles: 8
  speed_tiles: 6
  windup_beats: 2
  recovery_beats: 1
  cooldown_beats: 3
  lead: true
  reflect_damage: 3
triple_shot:
  extends: arrow_shot
  description: Three arrows, with gaps between them.
  feedback: volley
  count: 3
  range_tiles: 7
  min_range_tiles: 3
  cooldown_beats: 12
  lead: false
kick:
  description: Throws back a player who has come too near.
  windup_beats: 1
  recovery_beats: 1
  cooldown_beats: 6
  knockback_tiles: 2
  token: false

# Mage
fireball:
  description: A slow shot that bursts where it ends, or round whoever it hits. A guard sends it back.
  feedback: fire
  type: projectile
  sprite: fireball
  min_range_tiles: 2
  range_tiles: 8
  speed_tiles: 3
  blast_tiles: 1
  bursts_on_hit: true
  windup_beats: 2
  recovery_beats: 1
  cooldown_beats: 5
  reflect_damage: 2
fire_circle:
  description: Sets the floor round the player alight for two beats.
  feedback: hex
  type: area
  on_target: true
  radius_tiles: 1
  min_range_tiles: 2
  range_tiles: 7
  windup_beats: 3
  active_beats: 2
  recovery_beats: 1
  cooldown_beats: 14
  damage: 2
  knockback_tiles: 1
  token: false

# Pop-up shooter
cannon_shot:
  description: A slow shell. Sent back by a guard, it is deadly to its shooter.
  feedback: cannon
  type: projectile
  sprite: shell
  min_range_tiles: 2
  range_tiles: 8
  speed_tiles: 3
  windup_beats: 1
  recovery_beats: 1
  cooldown_beats: 3
  reflect_damage: 5

# Swarm
dive:
  description: A short swoop through the player's tile, which a guard stops.
  feedback: lunge
  type: charge
  unblockable: false
  range_tiles: 3
  overshoot_tiles: 1
  windup_beats: 1
  recovery_beats: 2
  cooldown_beats: 4

# Boss
boss_slam:
  description: Shakes every tile round it. No guard stops that.
  feedback: quake
  type: area
  radius_tiles: 1
  range_tiles: 2
  windup_beats: 2
  recovery_beats: 3
  cooldown_beats: 10
  damage: 2
  knockback_tiles: 2
  noise_tiles: 6
boss_swipe_3:
  description: The last swipe, slow and wide, which throws the player back.
  feedback: smash
  pattern: arc
  range_tiles: 2
  windup_beats: 2
  recovery_beats: 3
  damage: 2
  knockback_tiles: 2
boss_swipe_2:
  description: A thrust two tiles long, after the first swipe.
  feedback: lunge
  pattern: line
  range_tiles: 2
  windup_beats: 1
  recovery_beats: 1
  follow_ups: [boss_swipe_3, boss_slam]
  follow_up_chance: 0.8
boss_swipe:
  description: A quick, wide swipe that begins a chain.
  feedback: sweep
  pattern: arc
  windup_beats: 1
  recovery_beats: 1
  cooldown_beats: 4
  follow_ups: [boss_swipe_2]
  follow_up_chance: 0.8
boss_charge:
  extends: heavy_charge
  description: A long charge that runs on past the player.
  range_tiles: 9
  windup_beats: 3
  overshoot_tiles: 1
delayed_smash:
  description: Follows the player for four beats, to catch an early dodge.
  feedback: doom
  pattern: arc
  range_tiles: 2
  unblockable: true
  tracking: true
  windup_beats: 4
  recovery_beats: 3
  cooldown_beats: 16
  damage: 2
  knockback_tiles: 2
boulder_throw:
  description: A boulder that bursts where it ends. A guard sends it back.
  feedback: cannon
  type: projectile
  sprite: boulder
  min_range_tiles: 4
  range_tiles: 10
  speed_tiles: 4
  blast_tiles: 1
  windup_beats: 2
  recovery_beats: 2
  cooldown_beats: 10
  damage: 2
  guard_damage: 2
  reflect_damage: 3
fire_ring:
  extends: boss_slam
  description: Burns the floor for two tiles round it.
  feedback: fire_ring
  radius_tiles: 2
  range_tiles: 3
  windup_beats: 3
  cooldown_beats: 18
shock_wave:
  description: Throws the player far back as a roar ends.
  feedback: quake
  type: area
  radius_tiles: 2
  range_tiles: 3
  knockback_tiles: 3

# Crypt
bone_sweep:
  description: Three tiles wide, for two beats.
  feedback: sweep
  pattern: arc
  windup_beats: 2
  active_beats: 2
  recovery_beats: 3
  token: false
  damage: 2
pounce:
  description: A lunge that also marks the two tiles ahead of a player on the move.
  feedback: lunge
  lunge: true
  lead: true
  lead_tiles: 2
  min_range_tiles: 2
  range_tiles: 4
  windup_beats: 2
  recovery_beats: 4

# Bellringer. With its recovery and the next wind-up, each figure in four-time fills two bars.
bell_toll:
  description: A ring that travels outward from the downbeat.
  feedback: bell
  type: ripple
  radius_tiles: 4
  <<: &four_time
    range_tiles: 4
    bar_beats: 4
    windup_beats: 2
    recovery_beats: 3
    invulnerable: true
    token: false
  cooldown_beats: 3
  damage: 2
bell_return:
  extends: bell_toll
  description: A ring that closes in from the downbeat.
  feedback: bell_inward
  inward: true
bell_changes:
  description: A bar in which the floor alternates by beat.
  feedback: bell_chequer
  type: chequer
  radius_tiles: 4
  turns: 4
  <<: *four_time
bell_rest:
  description: A bar in which only standing still is safe. The still bell shields nobody.
  feedback: bell_hush
  type: hush
  radius_tiles: 3
  tracking: true
  <<: *four_time
  invulnerable: false
  active_beats: 4
waltz_toll:
  description: A ring that closes in, in three-time. The cracked bell no longer shields its ringer.
  feedback: bell_inward
  type: ripple
  inward: true
  radius_tiles: 3
  <<: &three_time
    range_tiles: 3
    bar_beats: 3
    windup_beats: 2
    recovery_beats: 2
    token: false
  damage: 2
waltz_changes:
  description: Two bars of three in which the floor alternates by beat.
  feedback: bell_chequer
  type: chequer
  radius_tiles: 4
  turns: 6
  <<: *three_time
waltz_rest:
  description: One beat on which only standing still is safe.
  feedback: bell_hush
  type: hush
  radius_tiles: 3
  tracking: true
  <<: *three_time
  recovery_beats: 1
clapper:
  description: A plain blow, which a guard stops.
  windup_beats: 2
  recovery_beats: 2
  token: false

# Grotto
spore_puff:
  description: The outer ring on the downbeat, and the inner on the next. Its spores slow.
  feedback: spores
  type: ripple
  inward: true
  radius_tiles: 2
  range_tiles: 4
  bar_beats: 4
  windup_beats: 2
  recovery_beats: 1
  token: false
  status: slow
  status_beats: 8
spore_pod:
  description: A pod that bursts two tiles each way from where the player stood.
  feedback: lob
  type: bomb
  sprite: spit
  min_range_tiles: 3
  range_tiles: 7
  windup_beats: 2
  recovery_beats: 1
  cooldown_beats: 9
web_spit:
  description: A shot that crosses its whole line at once, and binds.
  feedback: spit
  type: projectile
  sprite: spit
  min_range_tiles: 2
  range_tiles: 7
  speed_tiles: 12
  windup_beats: 2
  cooldown_beats: 3
  status: bind
  status_beats: 3
  unblockable: true
  reflect_damage: 0
belly_flop:
  description: Comes down on the player's tile and the eight round it.
  feedback: leap
  type: jump
  range_tiles: 5
  windup_beats: 3
  recovery_beats: 4
  knockback_tiles: 1
  damage: 2
horn_charge:
  description: A straight charge with the guard up. A parry stops it, where there is no sidestep.
  feedback: rush
  type: charge
  straight: true
  unblockable: false
  guard_points: 4
  range_tiles: 6
  overshoot_tiles: 1
  windup_beats: 2
  recovery_beats: 4
  recoil_beats: 0
  damage: 2
  guard_damage: 2
horn_butt:
  description: A blow with the guard up.
  guard_points: 4
  windup_beats: 2
  recovery_beats: 3
  recoil_beats: 0
  token: false
vine_fork:
  description: A vine that runs straight out, and forks on the next beat.
  feedback: vines
  type: drawn
  tiles: |
    2.2
    .x.
    .x.
    .@.
  windup_beats: 2
  recovery_beats: 3
  cooldown_beats: 7
  damage: 2

# Broodmother
web_fan:
  extends: web_spit
  description: Three webs, with gaps between them.
  feedback: volley
  count: 3
  range_tiles: 9
  status: bind
  status_beats: 2
  cooldown_beats: 8
venom_spit:
  extends: web_spit
  description: A plain shot, which a guard sends back.
  status: null
  unblockable: false
  reflect_damage: 2
brood_leap:
  extends: belly_flop
  description: A long leap, after which she lies open.
  range_tiles: 8
  cooldown_beats: 10
  damage: 2
  token: false
brood_double_leap:
  extends: brood_leap
  description: A leap, and at once another.
  recovery_beats: 0
  follow_ups: [brood_leap]
  follow_up_chance: 1
fangs:
  description: A bite three tiles wide.
  feedback: sweep
  pattern: arc
  windup_beats: 2
  recovery_beats: 2
  cooldown_beats: 2
  token: false
  damage: 2

# Ballroom
snowball:
  description: Bursts two tiles each way from where the player stood.
  feedback: lob
  type: bomb
  sprite: frost
  min_range_tiles: 2
  range_tiles: 7
  windup_beats: 2
  recovery_beats: 1
  cooldown_beats: 5

# Frost Queen. Her figures fall on the downbeat of a waltz.
box_step:
  description: Her rows and columns on one, and her corners on two. Step aside, step back, and strike.
  feedback: frost
  type: drawn
  tiles: |
    . . . x . . .
    . 2 2 x 2 2 .
    . 2 2 x 2 2 .
    x x x @ x x x
    . 2 2 x 2 2 .
    . 2 2 x 2 2 .
    . . . x . . .
  <<: *three_time
  unblockable: true
  invulnerable: true
  recovery_beats: 3
  range_tiles: 4
  damage: 2
reverse_turn:
  extends: box_step
  description: Her corners on one, and her rows and columns on two. Hold still, and step aside.
  tiles: |
    . . . 2 . . .
    . 3 x 2 x 3 .
    . x x 2 x x .
    2 2 2 @ 2 2 2
    . x x 2 x x .
    . 3 x 2 x 3 .
    . . . 2 . . .
  recovery_beats: 2
pirouette:
  description: Her hem sweeps a ring outward, a step on each beat of the bar.
  feedback: frost_ring
  type: ripple
  radius_tiles: 3
  <<: *three_time
  range_tiles: 5
  invulnerable: true
  damage: 2

# Cinder King
slag_hammer:
  description: A hammer that falls round him, and sends a wave of slag along his rows and columns.
  feedback: slag
  type: drawn
  tiles: |
    . . . . 4 . . . .
    . . . . 3 . . . .
    . . . . 2 . . . .
    . . . x x x . . .
    4 3 2 x @ x 2 3 4
    . . . x x x . . .
    . . . . 2 . . . .
    . . . . 3 . . . .
    . . . . 4 . . . .
  <<: *four_time
  unblockable: true
  invulnerable: false
  damage: 2

# Forge
ember_bomb:
  description: Bursts three tiles each way from where the player stood, and sets them alight.
  feedback: bomb
  type: bomb
  arm_tiles: 3
  min_range_tiles: 2
  range_tiles: 7
  windup_beats: 2
  recovery_beats: 1
  cooldown_beats: 5
  status: burn
wraith_cut:
  description: At the player who stood still.
  feedback: blade
  range_tiles: 2
  windup_beats: 1
  recovery_beats: 4
  invulnerable: true
  damage: 2
wraith_feint:
  description: Cuts wherever the player might step.
  feedback: feint
  type: hush
  radius_tiles: 1
  tracking: true
  windup_beats: 2
  recovery_beats: 0
  invulnerable: true
  follow_ups: [wraith_cut]
  follow_up_chance: 1
sentry_beam:
  description: Follows the player as it winds up, and burns for two beats.
  feedback: beam
  type: ray
  tracking: true
  range_tiles: 8
  windup_beats: 3
  active_beats: 2
  recovery_beats: 2
  guard_damage: 2
  damage: 2

# After the song
pendulum:
  description: Three tiles wide, and no guard stops it. Step straight back.
  feedback: pendulum
  pattern: arc
  windup_beats: 2
  recovery_beats: 1
  cooldown_beats: 1
  unblockable: true
  token: false
  damage: 2
