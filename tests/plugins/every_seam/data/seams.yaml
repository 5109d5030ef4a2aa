enemies:
  coward: {health: 5, actions: {retreat: retreat}}
  stickler: {extends: cultist, actions: {pursue: {when: [on_even_column]}}}
  shy: {extends: cultist, actions: {pursue: {when: [{type: far, tiles: 3}]}}}
  lancer: {actions: {row: {attack: {type: row, range_tiles: 9}}}}
  gunner:
    actions:
      fire:
        attack: {type: seeker, range_tiles: 9, speed_tiles: 1, cooldown_beats: 99}
  outlaw: {extends: cultist, health: 1, points: 0}
  bramble: {extends: dummy, interceptors: [thorns]}
weapons:
  razor: {power: {type: keen, times: 3}}
throwables:
  egg: {power: hatch}
items:
  odd_ring: {triggers: {on: hit, do: {type: thaw, beats: 5}}}
  level_ring: {triggers: {on: hit, when: level, do: {gold: 7}}}
