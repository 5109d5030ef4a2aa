format: 1

key:
  description: Opens one locked door or chest.
gold_key:
  description: Opens one golden lock.
heart:
  description: Heals two hearts.
  heals: 2
haste:
  description: "Haste: half a beat less between strikes."
  haste_beats: 0.5
potion:
  description: One more to drink.
  potions: 1
bubble:
  description: Traps the enemy ahead; press again to pop it.
tornado:
  description: Kills the small fry in a line ahead.
