"""Every number that describes the sensors, and the hands that move tiles and sticks over them.

None has been measured on a real table. Times are in milliseconds.
"""

from typing import NamedTuple

# The sensors.
SKEW_MS = 600  # zones are swept in turn, so two arrivals this close may have come in either order
LEAVING_MS = 750  # from a tile going until its zone says so
REST_MS = SKEW_MS  # with no arrival in a whole sweep of the zones, the tiles are at rest
ECHO_MS = 1300  # by now a tile's old zone has let it go, and an echo in the next zone has faded
REJOIN_MS = 4000  # a tag that is missed for less than this has not been away
LASTING_MS = 5000  # a wall that is overheard, or a tile that is knocked aside, is gone within this
SHADOW_MS = 45_000  # a tag that its neighbours detune is heard within this
DEAD_AFTER_HANDS = 6  # of its own set, in none of which a tag was heard
UNHEARD_TURN_MS = 1100  # the least that a turn takes, on average, when no river hears it
MOST_UNHEARD_TURNS = 18  # in a row, as when every river holds more tags than its antenna can power
FULL_RIVER = 13  # with this many tags, an antenna may have no power for more, until one has been heard to hold more
MOST_UNHEARD_TILES = 2  # of one winning hand. With more, nearly any hand could be made of them
MOST_UNHEARD_INDICATORS = 3

# The players.
BURST_MS = 300  # tiles that reach a river this close together fell there, and were not discarded
ALONE_MS = 700  # a winning draw is laid at least this long before or after the rest of its hand
PASSING_MS = 1000  # a tile that is carried over a zone has reached the next within this
TOGETHER_MS = 1200  # from one of a meld's own tiles to the next
CLEARLY_MS = 2500  # two events this far apart came in that order
CALL_PRESS_MS = 4000  # from a press of CALL to its meld
THINKING_MS = 9000  # a player may think for this long without play seeming to have stopped
FETCH_MS = 12_000  # a called tile is fetched from its river within this
LATE_STICK_MS = 12_000  # a riichi stick goes out within this of its discard
SWEEP_PAUSE_MS = 1500  # the longest pause while the tiles are being pushed into the machine
MOST_LEFT_BEHIND = 4  # a set with no more than this on the table has been cleared away

# The odds of what is out of the ordinary, beside 1 for the ordinary. Each is meant to be too high rather than too low.
NEVER_HEARD = 0.02  # a tag is dead, if it has not been heard since enrolment
ONCE_HEARD = 0.0001  # or has died since it was
SILENT_HAND = 2.5  # each hand of its set that passes without it multiplies those
SILENT_FLAT_HAND = 1.8  # the same, where half of the tiles are never laid flat
MISSED = 0.002  # a tile on a zone is not heard, though its tag is alive
UNHEARD_DISCARD = 0.03
UNHEARD_IF_FULL = 0.9  # the same, on a river that may have no power for it
BESIDE_THE_ZONE = 0.02  # a winning draw lies where nothing hears it, in spite of LAY HAND
FELL_SILENT = 0.05  # a tile that a hand had heard is still in it
STRAY = 0.004  # a tile lies on a zone during play, and is no part of it
PLAYED_WITH = 0.05  # the same, once the hand may be over
SECOND_ZONE = 0.05  # a tile that two zones have heard is in the hand, and was never thrown
HASTY = 0.05  # turns were taken in less than UNHEARD_TURN_MS each
MISPLACED = 0.05  # a move that was not plainly heard, or a stick, belongs to another turn
LAST_MOMENT = 0.02  # a payer's stick that goes out after the last discard is a riichi
IN_THE_LAST_TURN = 0.1  # an unheard extraction was what the winning draw replaced
WRONG_AMOUNT = 0.05  # the players pay too much or too little
WRONG_PAYER = 0.01
PASSED = 0.1  # a player lets a winning tile go by, and then wins on their draw
FALSE_CLAIM = 0.001
FALSE_BESIDE_TRUE = 0.00001  # one is made along with a true one
UNHEARD_OF = 0.0001  # any circumstance of a win is otherwise than all the readings say

# What the table makes of a candidate's odds.
NEGLIGIBLE = 0.005  # with less than this of the likeliest one's, it is not asked about
FAR_FETCHED = 1e-6  # with less than this, not even once the likeliest has been denied
ODD = 1e-3  # with worse, or its square if a tile is unheard, its winning tile and payer must be confirmed
LEAST_ODDS = 1e-9  # with worse in all, it is likelier that the table has misread something


class Roles(NamedTuple):
    """The odds of a tile coming to a hand when it did, for each thing that it may be."""

    concealed: float
    drawn: float  # the winning draw
    fetched: float  # from the river, after a ron


CAME_EARLIER = Roles(1, 0.003, 0.001)  # where standing tiles are heard
CAME_WITH_THE_HAND = Roles(1, 0.02, 0.1)  # where they are not
CAME_AS_A_DRAW = Roles(0.003, 1, 0.01)
CAME_LATE = Roles(0.03, 0.2, 0.2)

# How long the table waits.
ASK_AFTER_MS = 2500  # of stillness, before a question, since a tile in the air may yet settle it
LOOK_EVERY_MS = 10_000  # at a table that is never still
PATIENCE_MS = 5000  # for a tile that is missing or out of place
INDICATOR_PATIENCE_MS = 10_000
SLOW_PAYER_MS = 15_000  # before sticks that have stopped moving are taken to be all that will
SECOND_WINNER_MS = 6000  # after a ron that nobody pressed is paid
GIVE_UP_MS = 25_000  # what the tiles have not settled by now is entered
