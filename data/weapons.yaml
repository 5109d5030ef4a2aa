format: 1

sword: {poise: 1}
cleaver: {poise: 2, description: Staggers sooner.}
scimitar: {poise: 1, attack_beats: -0.5, description: Two strikes in three beats.}
club: {damage: 1, poise: 2, attack_beats: 1, description: Slow and crushing.}
spear: {poise: 1, reach_tiles: 1, description: Strikes from two tiles away.}
glaive: {damage: 1, poise: 2, reach_tiles: 1, attack_beats: 1, description: Long and slow.}
