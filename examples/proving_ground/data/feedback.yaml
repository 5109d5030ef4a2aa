format: 1
# Tags for plugins/captions.py. The rest of each cue stays as the game has it.

default:
  cues:
    alert: {tag: sees you}
    windup: {tag: winds up}
    windup/unblockable: {tag: no guard will stop it}
