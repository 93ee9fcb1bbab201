"""Pages to read: boards, faults and reviews, and the loop of them that an idle box shows."""

from shutbox.box import health, idle
from shutbox.box.mode import asks_who_is_playing
from shutbox.box.state import State
from shutbox.box.tiles import TileReading, next_rules
from shutbox.frozen import replace
from shutbox.rules.records import Board, Record
from shutbox.rules.tiles import spell
from shutbox.screen.scenes.between import about_next_players
from shutbox.screen.scenes.scene import Entry, Page, Scene, figures
from shutbox.screen.timer import TAKE_TURNS_EVERY, Timer
from shutbox.solver.answers import Judged, Review
from shutbox.text.facts import Said, player, say
from shutbox.text.reading import SCAN_TO_WATCH

SLIDE_FOR = 7.0
_SCREENS_OF_HELP = 2


def attract(state: State, reading: TileReading, resting: Page, timer: Timer) -> Scene:
    rules = next_rules(state)
    invitation = "tap-to-play" if rules.dice == "box" else "throw-to-play"
    prompt = say("set-the-tiles" if reading.misplaced else invitation)
    if asks_who_is_playing(state):  # a tap here answers the question, so it must be in sight
        second = timer.second_turn(state.idle.active_at)
        prompt = say("new-players") if second else about_next_players(state, "same-players")
    how = (say("help", rules=rules, topic="play", ranked=state.ranked),)
    pages = (
        resting,
        Page("prose", say("how-to-play"), "", prompt, lines=how, most_screens=_SCREENS_OF_HELP),
        *boards(state, prompt, in_full=False),
        *faults(state, prompt),
        *([face_counts(state, prompt)] if any(state.summary.faces) else []),
        *phone_link(state, say("link-tap-to-play")),
    )
    return Scene(
        pages,
        timer.periods(state.idle.active_at + idle.times(state).attract, SLIDE_FOR * timer.patience),
    )


def faults(state: State, prompt: Said = "") -> tuple[Page, ...]:
    lines = (say("fault-in-full", fault=fault) for fault in health.faults(state))
    return tuple(Page("prose", say("a-fault"), "", prompt, lines=(line,)) for line in lines)


def phone_link(state: State, prompt: Said) -> tuple[Page, ...]:
    link = state.feedback.link
    if link is None:
        return ()
    # The web server does not know the house's language, so its usual words are said afresh.
    lines = (say("scan-to-watch"),) if "\n".join(link.lines) == SCAN_TO_WATCH else link.lines
    return (Page("link", say("scan-me"), "", prompt, lines=lines, modules=link.modules),)


def face_counts(state: State, prompt: Said) -> Page:
    counts = state.summary.faces
    return Page(
        "faces", say("faces"), say("fair", each=round(sum(counts) / 6)), prompt, counts=counts
    )


def boards(state: State, prompt: Said, *, in_full: bool) -> tuple[Page, ...]:
    """For each period with anyone in it: averages and shut boxes; in full, wins and skill too."""
    columns = ["averages", "skills"] if in_full else ["averages"]
    if not next_rules(state).kind.scored:
        columns = ["wins-of-matches"]

    def page(board: Board, column: str) -> Page:
        entries = tuple(_record(record, board, column) for record in board.records)
        heading = say("period", period=board.period)
        return Page("list", heading, say(column), prompt, entries=entries, most_screens=1)

    filled = (board for board in state.summary.boards if board.records)
    return tuple(page(board, column) for board in filled for column in columns)


def _record(record: Record, board: Board, column: str) -> Entry:
    skill = "?" if record.skill is None else f"{round(-record.skill, 1) or 0:.1f}"
    columns = {
        "averages": f"{record.average:.1f} / {record.shut_boxes}",
        "skills": f"{skill} / {record.wins}",  # skill is points a turn against best play
        "wins-of-matches": f"{record.wins} / {record.matches}",
    }
    level = sum(other.place == record.place for other in board.records) > 1
    placed = say("shared-place" if level else "place", place=record.place, name=record.name)
    return Entry(
        placed if record.place else record.name or say("unsigned"), figures(columns[column])
    )


def with_reviews(state: State, result: Page, timer: Timer) -> Scene:
    """Each review stays up twice as long as the result."""
    pages = [result]
    for seat, review in state.coaching.reviews or ():
        summary = _summary(state, seat, review)
        pages += [replace(summary, prompt=result.prompt, corner=result.corner, most_screens=1)] * 2
    return Scene(
        tuple(pages), timer.periods(state.saving.changed_at, TAKE_TURNS_EVERY * timer.patience)
    )


def reviews_in_full(state: State) -> tuple[Page, ...]:
    """Each seat's summary, and then what each of its choices cost."""
    reviews, pages = state.coaching.reviews, []
    for seat, review in reviews or ():
        plays = tuple(_play(play) for play in review.plays if play.move or play.cost)
        pages += [_summary(state, seat, review), Page("list", say("each-cost"), entries=plays)]
    none = Entry(say("working-it-out" if reviews is None else "cannot-judge"))
    return tuple(pages) or (Page("list", say("luck-and-skill"), entries=(none,)),)


def _summary(state: State, seat: int, review: Review) -> Page:
    match = state.match
    par, luck, cost = (tenths / 10 for tenths in review.in_tenths())
    helped = luck > 0 if match.rules.high_wins else luck < 0
    fortune = "good-luck" if helped else "bad-luck" if luck else "luck"
    entries = (
        Entry(say("best-play"), figures(f"{par:.1f}")),
        Entry(say(fortune), figures(f"{luck:+.1f}")),
        Entry(say("your-choices"), figures(f"{cost:+.1f}")),
        Entry(say("score"), f"= {review.score}"),
        *_worst(review.worst),
    )
    whose = "luck-and-skill" if match.rules.players == 1 else "their-luck-and-skill"
    return Page("list", say(whose, who=player(match, seat)), entries=entries)


def _worst(play: Judged | None) -> tuple[Entry, ...]:
    if play is None:
        return (Entry(say("all-best")),)
    made: Said = spell(play.move, "+")
    best: Said = spell(play.best_move, "+")
    if play.dice_cost > play.move_cost:
        made, best = say("dice", count=len(play.faces)), say("dice", count=play.best_dice)
    cost = say("cost", points=figures(f"{play.cost:.1f}"))
    return Entry(say("worst", choice=made), cost), Entry(say("better", choice=best))


def _play(play: Judged) -> Entry:
    move = spell(play.move, "+") or say("had-no-move")
    label = say("roll-and-move", rolled=sum(play.faces), move=move) if play.faces else move
    return Entry(label, figures(f"{play.cost:.2f}") if play.cost > 1e-9 else say("best"))
