format: 1
# The sides in a fight. docs/factions.md explains them.

player:
  description: The hero, and the allies who follow the hero and fight alongside.
  follow_tiles: 2
enemy:
  description: The dungeon's own. Every enemy is of this team unless it says otherwise.
rebels:
  description: At war with the dungeon, and no friends of the hero.
  colour: cyan
