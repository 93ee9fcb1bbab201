"""The one engine: what each entry of a match's log does to the match."""

from shutbox.frozen import replace
from shutbox.rules.house import Rules
from shutbox.rules.kinds import BONUS, COMEBACK_ROLL, end_round
from shutbox.rules.log import Abandon, Comeback, Drop, Entry, Move, Roll, Seen, Starts
from shutbox.rules.progress import Play, Progress, Stage
from shutbox.rules.tiles import Faces, Tiles
from shutbox.rules.turn import has_a_move, moves
from shutbox.rules.wooden import objection


class IllegalPlay(ValueError):
    """An entry that the rules don't allow at this point of the match."""


def begin(rules: Rules, first_seat: int) -> Progress:
    seats = tuple(range(1, rules.players + 1))
    start = Progress(rules, "roll", first_seat, first_seat, rules.tiles, (0,) * rules.players)
    if rules.first_player == "roll-off" and len(seats) > 1:
        return replace(start, stage="roll-off", seat=1, contenders=seats)
    return start


def apply(now: Progress, entry: Entry) -> Progress:
    match entry, now.stage, now.whose_dice:
        case _, "over", _:
            raise IllegalPlay("the match is over")
        case Roll(faces), "roll-off" | "roll" | "comeback", "box":
            return _roll(now, faces)
        case Move(tiles), "move", "box":
            return _move(now, tiles)
        case Move(tiles), "roll", "own":
            return _move(_begun(now, ()), tiles) if tiles else _play(_begun(now, ()), ())
        case Seen(tiles), "roll", "wooden" if not objection(now, tiles):
            return _play(_begun(now, ()), tiles, last=True)
        case Starts(seat), "roll-off", "own" | "wooden" if seat in now.contenders:
            return replace(now, stage="roll", seat=seat, first_seat=seat)
        case Comeback(made), "comeback", "own" | "wooden":
            return _comeback(now, (), made)
        case Drop(tile), _, _:
            return _drop(now, tile)
        case Abandon(), _, _:
            return _end_early(replace(now, abandoned=True))
    raise IllegalPlay(f"{entry} is not allowed here")


def _begun(now: Progress, faces: Faces) -> Progress:
    return replace(now, open=now.standing, fresh_row=False, dice=faces)


def _roll(now: Progress, faces: Faces) -> Progress:
    if len(faces) not in now.dice_choices or not all(1 <= face <= 6 for face in faces):
        raise IllegalPlay(f"{faces} is no roll of the dice allowed")
    if now.stage == "roll-off":
        return _roll_off(now, faces)
    if now.stage == "comeback":
        return _comeback(now, faces, sum(faces) == COMEBACK_ROLL)
    return _offer(replace(_begun(now, faces), stage="move"))


def _offer(now: Progress) -> Progress:
    """A roll with no move ends the turn by itself."""
    return now if moves(now.rules, now.row, now.dice) else _play(now, ())


def _roll_off(now: Progress, faces: Faces) -> Progress:
    now = replace(now, roll_off=(*now.roll_off, (now.seat, faces)), heat=(*now.heat, sum(faces)))
    if len(now.heat) < len(now.contenders):
        return replace(now, seat=now.contenders[len(now.heat)])
    best = tuple(
        seat for seat, total in zip(now.contenders, now.heat, strict=True) if total == max(now.heat)
    )
    stage: Stage = "roll-off" if len(best) > 1 else "roll"
    return replace(now, stage=stage, seat=best[0], first_seat=best[0], contenders=best, heat=())


def _comeback(now: Progress, faces: Faces, made: bool) -> Progress:
    rolled = replace(now, dice=faces, plays=(Play((), faces, ()),))
    return end_round(rolled.with_turn(BONUS if made else 0))


def _move(now: Progress, tiles: Tiles) -> Progress:
    if now.judge(tiles) != "exact":
        raise IllegalPlay(f"{tiles} is no move here")
    return _play(now, tiles)


def _play(now: Progress, tiles: Tiles, *, last: bool = False) -> Progress:
    plays = (*now.plays, Play(now.row, now.dice, tiles))
    standing = tuple(sorted(set(now.open).symmetric_difference(tiles)))
    now = replace(now, stage="roll", open=standing, plays=plays)
    return now.rules.kind.after_play(now, goes_on=bool(tiles) and not last)


def _drop(before: Progress, tile: int) -> Progress:
    rules = before.rules.without_tile(tile)
    if tile not in before.rules.tiles or not rules.tiles:
        raise IllegalPlay(f"tile {tile} can't leave this game")
    # Where only moves bring the end nearer, a row that nobody can start would trap the match.
    if rules.high_wins and not has_a_move(rules, rules.tiles):
        rules = replace(rules, first_move_includes=None)
    now = replace(before, rules=rules, open=tuple(each for each in before.open if each != tile))
    if now.stage in ("roll", "move"):
        now = rules.kind.after_drop(before, now) or (_offer(now) if now.stage == "move" else now)
    trapped = rules.high_wins and not now.over and not has_a_move(rules, rules.tiles)
    return _end_early(now) if trapped else now


def _end_early(now: Progress) -> Progress:
    """The open turn scores as it lies, and only a side that could not be caught wins."""
    kind, sides = now.rules.kind, now.rules.sides
    now = kind.cut_short(now)
    if now.over:
        return now
    sure = (
        side
        for side in sides
        if all(kind.sure_to_win(now, side, other) for other in sides if other != side)
    )
    return now.won_by(next(sure, ()))
