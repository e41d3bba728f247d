"""The numbers by which both sides name the parts of a table. Places run anticlockwise, as the turn does."""

PLACES = 4

# Each place has a zone for each of these areas. `zone_of` numbers them.
HAND, RIVER, MELDS = 0, 1, 2
DORA_PAD = 12
ZONES = 13

RIICHI, CALL, WIN, OK, BACK, DIFFERENCE = 0, 1, 2, 3, 4, 5
BUTTONS = 6
PRESSED, HELD, RELEASED = 1, 2, 3

# Panels 0 to 3 are the places', with three lines. The centre's has two.
CENTRE = 4
PANELS = 5
LINE_WIDTH = 8
# Lamp bits 0 to 3 are the winds, east to north.
DEALER_LAMP, RIICHI_LAMP, ATTENTION_LAMP = 0x10, 0x20, 0x40

HAS_TILES, HAS_BUTTONS, HAS_DISPLAYS, HAS_TRAYS = 1, 2, 4, 8
HAS_MACHINE, HAS_BUZZER = 16, 32
FLAT_ONLY = 64  # the antennas hear no standing tile
# What the automatic table's own machine is doing.
CENTRE_OPEN, WALLS_RISEN, JAMMED = 1, 2, 4
HALTED = "firmware"  # the failing part of a board that cannot start

# A tag has left a zone once this many sweeps in a row have missed it.
SWEEPS_TO_LEAVE = 3
HOLD_MS = 1200
# The host has no clock but the board's, so the board says when nothing has changed for this long.
# The first, counted from when a tile is missed in its old zone, comes just as the host takes that tile to be at rest.
STILL_MS = (650, 1300, 3000, 6000, 12000, 30000)


def zone_of(place: int, area: int) -> int:
    return place * 3 + area


def place_of(zone: int) -> int | None:
    """Return the place that a zone belongs to, or None for the dora pad."""
    return None if zone == DORA_PAD else zone // 3


def area_of(zone: int) -> int | None:
    """Return HAND, RIVER or MELDS, or None for the dora pad."""
    return None if zone == DORA_PAD else zone % 3
