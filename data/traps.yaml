format: 1

spikes:
  description: The squares of a chessboard, in turn. Walk in on the right beat and keep walking.
  pattern: chequered
  every_beats: 4
  hurts_flyers: false
geyser:
  description: Rumbles for two beats, then erupts for two, every other bar. Cross in the lull.
  feedback: geyser
  pattern: together
  rhythm: xx.. ....
  warning_beats: 2
icicles:
  description: They fall on the light and dark squares in turn, on each downbeat of a waltz.
  pattern: chequered
  rhythm: x.. ...
  warning_beats: 2
flames:
  description: A wave that runs along it, a tile a beat. Follow it through.
  feedback: flame_jet
  pattern: wave
  every_beats: 5
