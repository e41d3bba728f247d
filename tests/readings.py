"""A dealt table that is given its readings one by one, so that no simulated player stands between."""

import pytest

from jantaku.link.boardless import BoardlessTable
from jantaku.link.sensor_lines import SensorLine
from jantaku.rules.tiles import parse_tile, parse_tiles
from jantaku.sim.rig import simulated_sets
from jantaku.table.commands import Configure
from jantaku.table.panels import panels
from jantaku_protocol.layout import DORA_PAD, HAND, MELDS, RIVER, area_of, zone_of
from tests.houses import house

PINFU = "99m234678p23478s"  # waits on 6s and 9s
SCATTERED = ("119m159p159s1235z", "119m159p159s1235z", "268p136s1235667z", "2345678m1679p45s")
STILL_MS = 7000
both_tables = pytest.mark.parametrize("flat", [False, True], ids=["hands heard", "flat only"])


class Readings:
    """South holds a pinfu. Each movement takes a second. `dead` names tiles whose next tag is never heard."""

    def __init__(self, name="tenhou-4p", south=PINFU, dead="", flat=False, sticks=False, dora="2z", **changes):
        self.rules, self.now, self.flat = house(name, **changes), 0, flat
        self.seats, sets = range(self.rules.players), simulated_sets(self.rules)
        self.board = BoardlessTable(Configure(rules=self.rules, sets=sets, sticks_speak=sticks), flat)
        self.faces, self.zone, self.deaf = sets.faces[0], {}, set()
        self.wall = list(self.faces)
        self.dead = {self.next_in_wall(tile.name) for tile in parse_tiles(dead)}
        self.send(command={"do": "start", "first_place": 0})
        self.trays = dict.fromkeys(self.seats, self.rules.game.start_points)
        for seat in self.seats if sticks else ():
            self.tray(seat, 0)
        for seat in self.seats:
            for tile in parse_tiles(south if seat == 1 else SCATTERED[seat]):
                self.put(self.next_in_wall(tile.name), zone_of(seat, HAND), after=10)
        self.indicate(dora).wait()

    def send(self, after=0, **line):
        self.now += after
        self.board.take(SensorLine.model_validate({"at": self.now, **line}))
        return self

    def wait(self, milliseconds=STILL_MS):
        return self.send(milliseconds)

    def hear(self, tag, zone, after=0):
        return self.send(after, zone=zone, arrived=[tag.hex()])

    def lose(self, tag, zone, after=0):
        return self.send(after, zone=zone, left=[tag.hex()])

    def next_in_wall(self, name):
        return next(tag for tag in self.wall if self.faces[tag] is parse_tile(name))

    def lying(self, name, seat, area=HAND):
        there = (tag for tag, zone in reversed(self.zone.items()) if zone == zone_of(seat, area))
        return next(tag for tag in there if self.faces[tag] is parse_tile(name))

    def put(self, tag, zone, after=1000):
        self.now += after
        if tag in self.wall:
            self.wall.remove(tag)
        old, self.zone[tag] = self.zone.pop(tag, None), zone
        is_standing = self.flat and zone is not None and area_of(zone) == HAND
        if old is not None:
            self.lose(tag, old)
        return self if tag in self.dead or zone in (None, *self.deaf) or is_standing else self.hear(tag, zone)

    def indicate(self, names, after=400):
        for tile in parse_tiles(names):
            self.put(self.next_in_wall(tile.name), DORA_PAD, after)
        return self

    def draw(self, seat, name):
        return self.put(self.next_in_wall(name), zone_of(seat, HAND))

    def lay(self, seat, names, area=RIVER, after=1000):
        for number, tile in enumerate(parse_tiles(names)):
            self.put(self.lying(tile.name, seat), zone_of(seat, area), 50 if number else after)
        return self

    def turn(self, seat, drawn, thrown=""):
        return self.draw(seat, drawn).lay(seat, thrown or drawn)

    def go_round(self, drawn="7m7m7m3m", first=0):
        for step, tile in enumerate(parse_tiles(drawn)):
            self.turn((first + step) % len(self.seats), tile.name)
        return self

    def fetch(self, seat, name, source, after=500):
        return self.put(self.lying(name, source, RIVER), zone_of(seat, MELDS), after)

    def overhear(self, name, zone, duration):
        tag = self.next_in_wall(name)
        return self.hear(tag, zone).lose(tag, zone, duration)

    def show(self, seat, after=1000):
        """Lay a hand flat. Where standing tiles are heard, that changes nothing."""
        held = [tag.hex() for tag, zone in self.zone.items() if zone == zone_of(seat, HAND) and tag not in self.dead]
        return self.send(after, zone=zone_of(seat, HAND), arrived=held)

    def press(self, seat, button, after=500):
        return self.send(after, place=seat, button=button, down=True).send(100, place=seat, button=button, down=False)

    def claim(self, seat=1):
        return self.press(seat, "win").show(seat).wait()

    def answer(self, seat, yes):
        return self.press(seat, "ok" if yes else "back").wait(1500)

    def tray(self, seat, change, after=700):
        self.trays[seat] += change
        return self.send(after, place=seat, tray=self.trays[seat])

    @property
    def table(self):
        return self.board.table

    def moves(self):
        """What the tracker makes of the tiles that lie face up."""
        return ", ".join(str(action.move) for action in self.wait().table.follower.account.play.actions)

    def line(self, seat):
        panel = panels(self.table)[seat]
        return f"{panel.middle} {panel.bottom}".strip()

    def lines(self):
        return [self.line(seat) for seat in self.seats]

    def scores(self):
        return list(self.table.state.game.standing.scores)


def answered(readings, *true):
    """Answer South's questions, with a yes to those that are true. Return what South's display says in the end."""
    asked = []
    while (line := readings.wait().wait().line(1)).endswith("?"):
        assert line not in asked
        asked.append(line)
        readings.answer(1, line in true)
    return line
