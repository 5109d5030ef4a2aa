format: 1

descent:
  description: Down through the crypt and the grotto to the forge.
  stops: [crypt, grotto, forge]
