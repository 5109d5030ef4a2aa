format: 1

wall:
  description: Stops bodies, shots and sight. Whatever a map makes solid is this.
  where: in a wall
  walkable: false
  flyable: false
  stops_sight: true
  stops_shots: true
pit:
  description: Flyers, shots and dodges cross it. Nobody walks into it.
  sprite: pit
  where: over a pit
  walkable: false
  replaces_floor: true
high_ground:
  description: Enemies that shoot from it reach further.
  sprite: high_ground
  raised: true
cracked_wall:
  extends: wall
  description: A wall that a heavy strike or a blast breaks. What it alone leads to is a secret.
  sprite: cracked_wall
  where: in a cracked wall
  breakable: true
water:
  description: Walkers wade through it at half speed, and the hero's steps in it are loud.
  sprite: water
  replaces_floor: true
  slows: true
  noise_tiles: 6
ice:
  description: What moves onto it slides on, a tile a beat, until it is off it or is stopped.
  sprite: ice
  replaces_floor: true
  slides: true
crumbling_floor:
  description: Each tile falls away two beats after it is stepped on, and is back two bars later.
  sprite: crumbling_floor
  replaces_floor: true
  gives_way_to: pit
  crumble_beats: 2
  return_beats: 8
rhythm_floor:
  description: Floor that comes and goes to a rhythm.
  sprite: rhythm_floor
  replaces_floor: true
  gives_way_to: pit
  rhythm: xxxx xx..
