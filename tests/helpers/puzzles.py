"""These small levels each need one kind of errand, for the solver and for the bots."""

from tests.helpers.room import Room, area, enemy, thing

LEGEND = {
    "L": thing("lever", targets="g"),
    "p": thing("plate", targets="g"),
    "g": thing("gate"),
    "b": thing("block"),
    "k": thing("item", kind="key"),
    "d": thing("door", locked=True),
    "c": thing("cracked_wall"),
    "i": thing("ice"),
    "w": thing("water"),
    "f": thing("crumbling_floor"),
    "o": thing("barrel", kind="pot"),
    "}": thing("conveyor", facing="right"),
    "{": thing("conveyor", facing="left"),
    "t": thing("teleporter", to="u", named="t"),
    "u": thing("teleporter", to="t", named="u"),
}


def puzzle(picture, *drawn, **changes):
    return lambda **more: Room(picture, *drawn, **(LEGEND | changes | more))


PUZZLES = {
    "lever": puzzle("L..@.g.>"),
    "two levers and one that misleads": puzzle(
        "L.M.N\n.....\n..@.#\n##g##\n##h##\n##>##",
        M=thing("lever", targets="g"),
        N=thing("lever", targets="h"),
        g=thing("gate", needs_all=True),
        h=thing("gate", open=True),
    ),
    "timed gate": puzzle("L...@+....g>", L=thing("lever", targets="g", for_beats=10)),
    "late gate": puzzle("p.@.g>", p=thing("plate", targets="g", delay_beats=9, for_beats=4)),
    "trigger": puzzle("e..@g>", e=thing("trigger", targets="g")),
    "speaker": puzzle("s..@g>", s=thing("speaker", text="Pass.", targets="g")),
    "guard": puzzle("e...@g>\n.....##", e=enemy("dummy", health=1, targets="g")),
    "key behind a gate": puzzle("kg.@.d>\n##L####"),
    "teleporters": puzzle("@.t#u.L\n..g####\n##>####"),
    "belts": puzzle("@.{{{{.>\n.#####.#\n.}}}}}.#"),
    "belt to stop": puzzle(
        "L.@....>",
        area("conveyor", 3, 0, 4, 1, facing="left", named="belt"),
        L=thing("lever", targets="belt"),
    ),
    "slow belt": puzzle("@......>", area("conveyor", 1, 0, 6, 1, facing="left", rhythm="x.")),
    "ice": puzzle("@iiii#\niiiiii\ni#iiii\niiii#i\n##>###"),
    "water": puzzle("L.ww@wwg>"),
    "rhythm floor": puzzle("@.......>", area("rhythm_floor", 2, 0, 4, 1, rhythm="xxxxx...")),
    "crumbling bridge": puzzle("L.fff.@g>"),
    "cracked wall": puzzle("@..c.>\n...###"),
    "pot": puzzle("L.o.@g>"),
    "block on a plate": puzzle("....###\n.b..###\n@...###\np....##\n####g##\n####g.>"),
    "blocks in a pit": puzzle(".....####\n.b.b.####\n@....___>\n..b..####\n.....####"),
    "block through a door": puzzle("@b.+..p\n...####\ng######\n>######"),
    "block on a belt": puzzle("@b}}}p#\n..#####\n#g#####\n#>#####"),
    "block through a teleporter": puzzle(
        "@b.t#u.p#\n..#######\n#g#######\n#>#######",
    ),
    "three plates": puzzle(
        """
        .......##
        .b.#..p##
        ...b...##
        @#...#p##
        ..b.....g
        .p.....#>
        """,
        g=thing("gate", needs_all=True),
    ),
}
