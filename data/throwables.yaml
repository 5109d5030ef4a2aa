format: 1

barrel: {damage: 2, poise: 5, knockback_tiles: 1, blast_tiles: 1, fuse_beats: 2, noise_tiles: 10}
pot: {damage: 1, poise: 3, noise_tiles: 5}
