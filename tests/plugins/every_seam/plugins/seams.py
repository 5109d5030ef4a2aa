"""The tests use these small plug-ins, one for each seam."""

from dataclasses import replace

from rhythm_dungeon import plugins


class Retreat(plugins.Action):
    by: str = "teleport"
    """How it gets away."""

    def can_start(self, scene, enemy):
        return enemy.health < enemy.full_health

    def act(self, director, enemy, beats):
        if enemy.steps_to(director.player.tile) < 4:
            return plugins.Step((5, 0), self.by)
        director.heal(enemy, 9)
        return None


class OnEvenColumn(plugins.Consideration):
    def score(self, scene, enemy):
        return enemy.tile[0] % 2 == 0


class Far(plugins.BatchConsideration):
    tiles: int

    def score(self, scene, crowd):
        return crowd.facts("distance_tiles") > self.tiles


class Worst(plugins.Decider):
    def choose(self, scene, enemy, scores):
        return min(scores, key=scores.get)


class Row(plugins.Attack):
    def aim(self, scene, enemy):
        return plugins.Aim((x, enemy.tile[1]) for x in range(-5, enemy.tile[0]))


class Seeker(plugins.Projectile):
    def steer(self, scene, shot):
        return scene.player.tile


class Hatch(plugins.Throwable):
    def land(self, director, tile):
        director.summon("slime", tile)


class Keen(plugins.Weapon):
    times: int = 2

    def strike(self, director, wielder, victim, hit):
        return replace(hit, damage=hit.damage * self.times)


class Thorns(plugins.Interceptor):
    def intercept(self, director, victim, hit):
        director.mark([hit.source], damage=3, by=victim)
        return replace(hit, damage=0, blocked=True)


class Truce(plugins.TeamRule):
    def can_hurt(self, attacker, victim):
        return False


class HighestId(plugins.GroupRule):
    def may_attack(self, scene, enemy, attackers, tokens):
        return enemy == scene.enemies[-1]


class Deaf(plugins.Senses):
    like = "radial"

    def notice(self, scene, enemy, usual):
        return usual / 4


class Crab(plugins.Movement):
    def steps(self, scene, enemy):
        return [plugins.ahead(enemy.tile, plugins.Direction.RIGHT)]


class Drift(plugins.Idle):
    def steps(self, scene, enemy):
        return [plugins.ahead(enemy.tile, plugins.Direction.RIGHT)]


class Doubling(plugins.Spawner):
    def wave(self, scene, number, drawn):
        return [*drawn, *drawn] if scene.beat >= 2 else []


class Bounty(plugins.Listener):
    def hear(self, director, event):
        if event.moment is plugins.Moment.DIED and event.name == "outlaw":
            heads = director.recall("heads", 0) + 1
            director.remember("heads", heads)
            director.award(1000 * heads)
            director.announce("bounty", amount=heads)
        if event.moment is plugins.Moment.WINDUP and director.fighter(event.who).kind == "outlaw":
            for enemy in director.enemies:
                director.alert(enemy)


class Thaw(plugins.Effect):
    beats: plugins.Beats = 2

    def apply(self, director, owner, other):
        if "slow" in other.statuses:
            director.cure(other, "slow")
            director.give(other, "freeze", self.beats, by=owner)


class Level(plugins.Condition):
    def holds(self, scene, owner, other):
        return owner.tile[1] == other.tile[1]
