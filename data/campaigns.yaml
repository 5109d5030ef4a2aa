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
