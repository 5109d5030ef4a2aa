from rhythm_dungeon.cli import main

main()
