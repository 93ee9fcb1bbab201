"""Between turns: the title, results and standings."""

from shutbox.box.intent import cure, intent
from shutbox.box.matches import rematch
from shutbox.box.mode import box_is_playing
from shutbox.box.seating import next_names
from shutbox.box.state import State
from shutbox.box.tiles import TileReading, next_rules
from shutbox.frozen import replace
from shutbox.rules import Match, Progress
from shutbox.screen.scenes.row import row_after_turn, row_in_play, tile_names
from shutbox.screen.scenes.scene import Dice, Page, figures
from shutbox.screen.scenes.turn import (
    heading_in_play,
    open_total,
    progress,
    roll_prompt,
    still_their_turn,
    to_seat,
)
from shutbox.text import facts
from shutbox.text.facts import Outcome, Said, Say, say


def ready(state: State, reading: TileReading) -> Page:
    match, now = state.match, state.match.progress
    corner, row = open_total(state, now.standing), row_in_play(state, reading)
    page = Page("title", corner=corner, row=row, prompt=next_turn(state, reading))
    if now.roll_off:
        best, second = sorted((sum(faces) for _, faces in _last_heat(now)), reverse=True)[:2]
        starts = say("starts", who=facts.player(match, now.seat))
        by = (say("beats", best=best, second=second),)
        return replace(page, kind="notice", heading=say("roll-off"), headline=starts, lines=by)
    rules, sides = now.rules, facts.sides(match)
    about = [say("players", count=rules.players)] if rules.players > 1 else []
    game, lines = say("game", game=rules), []
    if not rules.kind.scored:
        shutter, opener = (facts.player(match, seat) for seat in now.order)
        lines.append(say("shuts-and-opens", who=shutter, other=opener))
    elif any(match.names) or any(side.handicap or side.team for side in sides):
        lines.append(say("line-up", sides=sides))
    if rules.house_title and not lines:  # where it has a whole line
        lines.append(game)
    elif rules.house_title or not (rules.kind.cats or rules.preset == "classic"):
        about = [*(say("game-and-players", game=rules, players=each) for each in about), game]
    tip = say("menu-tip", seconds=figures(f"{state.settings.button.menu_after:g}"))
    heading = say("first-of", each=tuple(about) or (say("ranked") if state.ranked else tip,))
    logo = say("roman-cats" if rules.kind.cats else "shut-the-box")
    return replace(page, heading=heading, headline=logo, lines=tuple(lines))


def _last_heat(now: Progress) -> tuple[tuple[int, tuple[int, ...]], ...]:
    """The throws that settled the roll-off."""
    throws, size = now.roll_off, now.rules.players
    while len(throws) > size:
        heat, throws = [sum(faces) for _, faces in throws[:size]], throws[size:]
        size = heat.count(max(heat))
    return throws


def question(state: State, reading: TileReading, about: str) -> Page:
    """About a throw of the players' dice that no tile shows."""
    match, now = state.match, state.match.progress
    page = Page("notice", corner=open_total(state, now.standing), row=row_in_play(state, reading))
    if about == "comeback-made":
        coming = facts.upcoming(match)
        lines = (say("did-they-throw", who=coming.players[0], number=coming.number),)
        page = replace(page, heading=heading_in_play(match), row=row_after_turn(state, reading))
        return replace(page, headline=say("comeback"), lines=lines, prompt=say("no-or-yes"))
    answers = "first-or-second" if match.rules.players == 2 else "first-or-another"
    prompt = say(answers, who=facts.player(match, 1), other=facts.player(match, 2))
    page = replace(page, heading=say("game", game=now.rules), headline=say("who-starts"))
    return replace(page, lines=(say("highest-throw"),), prompt=prompt)


def same_players(state: State, reading: TileReading, behind: Page) -> Page:
    rules = next_rules(state)
    yes = say("tap-for-yes" if rules.dice == "box" else "play-for-yes")
    return Page(
        "notice",
        heading=say("game", game=rules),
        corner=open_total(state, rules.tiles),
        prompt=behind.prompt if reading.misplaced else yes,
        headline=about_next_players(state, "still-them"),
        lines=(say("new-players"),),
        row=behind.row,
    )


def about_next_players(state: State, phrase: str) -> Say:
    names = next_names(state) if any(next_names(state)) else state.match.names
    players = tuple(facts.Player(seat, name) for seat, name in enumerate(names, 1) if name)
    if not players:
        return say(f"{phrase}-briefly")
    return say("about-people", phrase=phrase, players=players)


def after_turn(state: State, reading: TileReading) -> Page:
    match, now = state.match, state.match.progress
    last, coming = facts.outcome(match), facts.upcoming(match)
    row_is_done = now.fresh_row or coming.kind == "comeback"
    page = Page(
        "table",
        corner=open_total(state, now.open),
        prompt=next_turn(state, reading),
        dice=Dice(now.dice, now.rules.numerals),
        row=row_after_turn(state, reading) if row_is_done else row_in_play(state, reading),
    )
    if coming.kind == "comeback":
        needs = say("comeback-needs", who=coming.players[0], number=coming.number)
        page = replace(page, kind="notice", headline=say("comeback"), lines=(needs,))
        return replace(page, heading=heading_in_play(match))
    if not now.fresh_row:
        notes = still_their_turn(match, reading) or _last_play(match, last)
        return replace(page, heading=heading_in_play(match), lines=notes)

    animation, alone = state.feedback.animation, match.rules.players == 1
    since = animation.since if animation and animation.kind == "celebration" else None
    if last and (since is not None or (alone and last.kind == "shut")):
        headline = say("box-shut") if now.rules.kind.fresh_row else _winners(match)
        lines = (_praise(match, last),)
        return replace(page, kind="celebration", headline=headline, lines=lines, moving_since=since)
    if last and last.band and now.over and not (alone and now.round == 1):
        # The heading is about the whole match, so the last turn's band goes beside it.
        page = replace(page, corner=say("open-with-band", points=last.points, band=last.band))
    page = replace(page, heading=_news(match, last))
    if not alone:
        return replace(page, kind="standings", sides=facts.sides(match, state.saved.wins))
    if last is None or (now.over and now.round > 1):
        return replace(page, headline=say("total"), figure=now.scores[0])
    caption = say("band", band=last.band) if last.band else say("score")
    return replace(page, headline=caption, figure=last.points)


def next_turn(state: State, reading: TileReading) -> Say:
    """What it takes to get the next turn going."""
    match, now = state.match, state.match.progress
    only_lifting = set(reading.misplaced) <= set(reading.down)
    if reading.misplaced and not (only_lifting and now.fresh_row and now.turns):
        return say("notice", notice=cure(reading))
    coming = rematch(state).progress if now.over else now
    if coming.whose_dice == "wooden" and coming.stage == "roll":  # the first flip begins the turn
        seat = None if now.over else now.seat
        task = (
            "lift-and-throw" if reading.misplaced else "throw-again" if now.over else "flip-freely"
        )
        return to_seat(match, seat, say(task))
    if now.over:
        if not reading.misplaced and coming.dice_choices[1:]:
            return _first_roll(state, reading, None, "roll")
        if not any(match.names):
            return say("lift-or-sign" if reading.misplaced else "again-or-sign")
        return to_seat(match, None, say("lift-all")) if reading.misplaced else say("play-again")
    if box_is_playing(state.saved):
        return progress(state) or say("box-about-to-roll")
    if now.stage == "roll-off":
        return say("start-roll-off")
    if reading.misplaced:
        return to_seat(match, now.seat, say("lift-all"))
    if now.seat == now.rules.box_seat:
        return say("box-plays-next")
    if now.whose_dice != "box":
        return to_seat(match, now.seat, say("tap-then-throw"))
    first_screen = match.rules.players == 1 and not now.turns
    return _first_roll(state, reading, now.seat, "first-roll" if first_screen else "roll")


def _first_roll(state: State, reading: TileReading, seat: int | None, plain: str) -> Say:
    tap, hold = (intent(state, gesture, reading).dice for gesture in ("tap", "hold"))
    return roll_prompt(state.match, seat, tap, hold, plain)


def cost_of_help(match: Match) -> Say | None:
    """With a result, whose place on the boards a hint or a take-back has cost."""
    now = match.progress
    seats = (
        range(1, match.rules.players + 1) if now.over else [turn.seat for turn in now.turns[-1:]]
    )
    paid = [facts.player(match, seat) for seat in seats if facts.help_marks(match, seat)]
    if paid[1:]:
        return say("about-people", phrase="several-unranked", players=tuple(paid))
    if not paid:
        return None
    who, why = paid[0], say(f"why-{facts.help_marks(match, paid[0].seat)[0]}")
    return say("unranked" if match.rules.players == 1 else "seat-unranked", who=who, why=why)


def _last_play(match: Match, last: Outcome | None) -> tuple[Say, ...]:
    """Where the players use one row: after a turn, or before the box rolls."""
    if last is None:
        return (say("box-goes-on"),)
    if last.kind == "took":
        return (say("took", who=last.player, tiles=tile_names(match.rules, last.tiles)),)
    if last.kind == "passed":
        return _no_move(last), say("passes", who=last.player)
    return _no_move(last), say("up-next", who=facts.upcoming(match).players[0])


def _no_move(last: Outcome) -> Say:
    if last.rolled:
        return say("no-move-for", rolled=last.rolled)
    return say("turn-over" if last.kind in ("ended", "handed-over") else "no-move")


def _winners(match: Match) -> Say:
    won = [side for side in facts.sides(match) if side.mark == "winner"]
    if len(won) != 1:
        return say("shared-win" if won else "unfinished")
    return say("team-wins", team=won[0].team) if won[0].team else say("wins", who=won[0].players[0])


def _praise(match: Match, last: Outcome) -> Say:
    now, rules = match.progress, match.rules
    if not rules.kind.scored:
        return say("all-open" if now.open else "all-shut")
    if not rules.kind.fresh_row:
        return say("final-scores", scores=tuple(sorted(map(now.net, rules.sides), reverse=True)))
    if rules.players == 1:
        return say(
            "perfect-win" if rules.match == "round" else "perfect-total", total=now.scores[0]
        )
    if now.winners == rules.side_of(last.player.seat):
        return _winners(match)
    return say("perfect-score", who=last.player, points=last.points)


def _news(match: Match, last: Outcome | None) -> Said:
    """What has just happened."""
    now, alone = match.progress, match.rules.players == 1
    if last is None or (now.abandoned and alone):
        return say("unfinished")
    if now.over and not alone:
        return _winners(match)
    if now.over and now.round > 1:
        return say("after-rounds", count=now.round)
    if not now.rules.kind.fresh_row:
        return say("after-round", number=now.turns[-1].round)
    if alone:
        total = "no-move-and-total" if last.kind == "no-move" else "running-total"
        return _no_move(last) if now.over else say(total, total=now.scores[0])
    if last.kind == "shut":
        return say("shut-by", who=last.player)
    kind = "scored-band" if last.band else "scored"
    kinds = (f"no-move-{kind}", kind) if last.kind == "no-move" else (kind,)
    named = {"who": last.player, "points": last.points} | ({"band": last.band} if last.band else {})
    return say("first-of", each=tuple(say(kind, **named) for kind in kinds))
