format: 1
# Each hero changes the `hero` section, and the first is the default. docs/heroes.md explains them.

heroes:
  adventurer:
    description: Plays by all the usual rules.
  herbalist:
    description: Plays on the four directions alone, as on a dance mat.
    unlocked_by: herbalist
    held_in: crypt
    directions_only: true
    boons: {health: 1}
    charges: {potion: 3}
    triggers:
      - {on: parried, do: {ready: heavy}}
    never_offered: [boots, winged_sandals, sapper]
  scout:
    description: Frail and slow in a fight, but deals 3 more to any enemy that has not noticed her.
    unlocked_by: scout
    held_in: crypt
    boons: {health: -1, haste_beats: -1, silent: true}
    weapon: dagger
    notice_beats: 5
    items: smoke_veil
    triggers:
      - {on: hit, when: {type: unaware, of: other}, do: [{hurt: 3, to: other}, {ready: weapon}]}
    never_offered: [cymbal]
  jeweller:
    description: Strikes on every beat and heals at the groove's top, but a missed beat costs a heart.
    unlocked_by: jeweller
    held_in: grotto
    missed_beat_hearts: 1
    boons: {haste_beats: 1}
    triggers:
      - {on: beat, when: {groove_at_least: 4}, every: 32, do: {heal: 1}}
    never_offered: [haste, momentum, ring_of_haste, war_drum, scimitar, dagger]
  bard:
    description: Strikes slowly, but each downbeat plays a chord round him that follows the song.
    unlocked_by: bard
    held_in: ballroom
    boons: {haste_beats: -2}
    triggers:
      - on: beat
        when: [downbeat, {section: verse}, {foe_within: 2}]
        do: [{announce: chord}, {hurt: 1, to: foes, within_tiles: 2}]
      - on: beat
        when: [downbeat, {section: chorus}, {foe_within: 2}]
        do: [{announce: loud_chord}, {hurt: 2, to: foes, within_tiles: 2}]
      - on: beat
        when: [downbeat, {section: break}, {foe_within: 2}]
        do: [{announce: soft_chord}, {give: sleep, to: foes, within_tiles: 2, beats: 3}]
  smith:
    description: Has only three hearts, but every third kill mends his armour.
    unlocked_by: smith
    held_in: forge
    boons: {health: -3, armour: 2}
    weapon: club
    triggers:
      - {on: kill, every: 3, do: {ready: armour}}

items:
  smoke_veil:
    description: Enemies within five steps lose track of you. Ready again in 16 beats.
    use:
      do: [{announce: smoke}, {give: blinded, to: foes, within_tiles: 5}]
      when: {foe_within: 5}
      cooldown_beats: 16

statuses:
  blinded:
    description: Lost in smoke. It forgets you, and notices nothing until it is struck.
    beats: 4
    boss_beats: 2
    dazes: true
    ends_on_hit: true
    sign: poof
    tint: mist

feedback:
  default:
    cues:
      custom/chord: &chord
        sound: bell
        volume: 0.6
        picture: chime
        picture_tiles: 5
        words: null
        particles: [{picture: bit_note, count: 6, colour: gold, beats: 0.8, reach_tiles: 2}]
      custom/loud_chord:
        <<: *chord
        pitch_semitones: -5
        particles: [{picture: bit_note, count: 12, colour: orange, beats: 0.8, reach_tiles: 2}]
      custom/soft_chord:
        <<: *chord
        pitch_semitones: 7
        particles: [{picture: bit_note, count: 4, colour: cyan, beats: 1.2, reach_tiles: 2}]
      custom/smoke:
        sound: puff
        words: null
        particles: [{picture: bit_smoke, count: 24, colour: mist, beats: 2, reach_tiles: 4}]
      status/blinded: {sound: suspicious, volume: 0.5, words: Lost you, colour: mist}
      # A hero is seen behind the bars, so the picture of a common prisoner is left out.
      rescue/herbalist: &freed {picture: null, particles: [{picture: bit_star, count: 10, colour: green, reach_tiles: 1.5}]}
      rescue/scout: *freed
      rescue/jeweller: *freed
      rescue/bard: *freed
      rescue/smith: *freed
