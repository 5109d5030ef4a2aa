format: 1

descent:
  title: The Descent
  description: Down through the crypt, then the grotto or the ballroom, to the forge.
  icon: stairs
  stops:
    - {name: crypt, next: [grotto, ballroom]}
    - {name: grotto, next: forge}
    - ballroom
    - forge
  ending:
    - scene: cold_forge
      text: >-
        The Cinder King's hammer falls for the last time. One by one the furnaces go dark, and the
        beat that drove the dungeon for a thousand years stumbles, and stops.
    - scene: cold_forge
      text: >-
        His crown is still warm. In the hush you hear one small, steady beat. It takes you a
        moment to know it for your own.
    - scene: dawn
      text: >-
        You climb all the way back, past the open cells and the silent belfry.
        At the top of the stairs it is morning, and somebody has brought a fiddle.
    - scene: dawn
      text: >-
        They dance until noon, in no time at all, and nobody is hurt by a wrong step. Only you
        notice the ground. Far below, something is counting in.
