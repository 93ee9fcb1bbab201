"""Short ways to play a match through the engine."""

from shutbox.rules import (
    Comeback,
    Match,
    Move,
    Roll,
    Seen,
    Starts,
    check,
    dice_choices,
    moves,
    preset,
)
from shutbox.rules.tiles import without

CATS_ROW = [9, 8, 7, 6, 5, 4, 3, 2]  # then token 1, with one die


def new(name="classic", **changes):
    return Match.new("test", check(preset(name, **changes)))


def two_dice(total):
    return (total // 2, total - total // 2)


def roll(match, *faces):
    return match.then(Roll(faces))


def shut(match, *each):
    """Roll the total of each move, a tile or a tuple of them, and play it."""
    for move in each:
        tiles = (move,) if isinstance(move, int) else move
        two = 2 in match.progress.dice_choices and sum(tiles) > 1
        match = roll(match, *(two_dice(sum(tiles)) if two else (sum(tiles),))).then(Move(tiles))
    return match


def miss(match):
    """Roll a total that has no move."""
    now = match.progress
    rolls = (two_dice(total) for total in range(2, 13))
    return roll(match, *next(faces for faces in rolls if not moves(now.rules, now.row, faces)))


def turns(match, *left_open):
    """Play whole turns in own rows, each leaving these tiles open."""
    for left in left_open:
        each = [tile for tile in match.progress.row[::-1] if tile not in left]
        if each[-1] == 1:  # two dice can't shut it alone
            each[-2:] = [(1, each[-2])]
        match = shut(match, *each)
        if left:
            match = miss(match)
    return match


def next_entry(match, rng, advice=None):
    """The advice with fair dice, or else any legal play."""
    now = match.progress
    if now.stage == "move":
        return Move(advice.move if advice else rng.choice(moves(now.rules, now.row, now.dice)))
    faces = throw(rng, advice.dice if advice else rng.choice(now.dice_choices))
    if now.whose_dice == "box":
        return Roll(faces)
    if now.stage == "roll-off":
        return Starts(rng.choice(now.contenders))
    if now.stage == "comeback":
        return Comeback(sum(faces) == 6)
    move = rng.choice(moves(now.rules, now.row, faces) or [()])
    if now.whose_dice == "own":
        return Move(move)
    left = without(now.row, move)
    while move and left and not now.rules.kind.one_throw:
        faces = throw(rng, rng.choice(dice_choices(now.rules, left)))
        move = rng.choice(moves(now.rules, left, faces) or [()])
        left = without(left, move)
    return Seen(without(now.row, left))


def throw(rng, dice):
    return tuple(rng.randint(1, 6) for _ in range(dice))


def at_random(match, rng):
    """Every state of a match played at random, up to the last."""
    yield match
    while not match.over:
        match = match.then(next_entry(match, rng))
        yield match


def played_at_random(match, rng):
    *_, last = at_random(match, rng)
    return last


def subsets(tiles):
    found = [()]
    for tile in tiles:
        found += [(*some, tile) for some in found]
    return found
