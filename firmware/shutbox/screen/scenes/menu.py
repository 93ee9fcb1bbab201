"""The menu's lists, and the pages that it opens."""

from collections.abc import Hashable

from shutbox.box.debounce import BUTTON
from shutbox.box.menu import navigation
from shutbox.box.state import State
from shutbox.box.tiles import next_rules
from shutbox.screen.scenes import reading
from shutbox.screen.scenes.scene import Entry, Page, Row, Scene, Tile
from shutbox.text.facts import Say, say


def menu(state: State) -> Scene:
    page = navigation.current_page(state)
    cursor, title = navigation.cursor(state, page), say("label", label=page.title)
    if page.reader:
        return Scene(_pages(state, title, page.reader), cursor)
    picks = enumerate(zip(page.items, navigation.picking_tiles(page, state.wired), strict=True))
    entries = tuple(
        Entry(say("label", label=item.label), say("label", label=item.value), tile, at == cursor)
        for at, (item, tile) in picks
    )
    return Scene((Page("list", title, prompt=say("next-or-choose"), entries=entries),))


def _pages(state: State, title: Say, reader: navigation.Reader) -> tuple[Page, ...]:
    def prose(kind: str, **facts: Hashable) -> tuple[Page, ...]:
        return (Page("prose", title, lines=(say(kind, **facts),)),)

    now, more = state.match.progress, say("more-or-back")
    rules = next_rules(state) if now.over else now.rules
    match reader.kind:
        case "help":
            return prose("help", rules=rules, topic=reader.about, ranked=state.ranked)
        case "moves":
            row = rules.tiles if now.over else now.row
            return prose("moves", rules=rules, row=row, total=reader.about)
        case "review":
            return reading.reviews_in_full(state)
        case "records":
            none = Page("list", title, prompt=more, entries=(Entry(say("no-records")),))
            boards = reading.boards(state, more, in_full=True) or (none,)
            return (*boards, reading.face_counts(state, more))
        case "faults":
            return reading.faults(state) or prose("no-faults")
        case "link":
            return reading.phone_link(state, say("back")) or prose("link-gone")
        case "setup":
            offer = state.operator.setup
            if offer and offer.modules:
                return (
                    Page("link", "", "", say("back"), lines=offer.lines, modules=offer.modules),
                )
            return (
                Page("prose", title, lines=(offer and offer.lines) or (say("setup-starting"),)),
            )
        case "counts":
            return _counts(state, title)
        case "switches":
            return (_switch_test(state, title),)
        case "panel":
            driver = state.settings.panel.driver.upper()
            frame = Page("test-frame", driver, prompt=more, headline=say("edges-lit"))
            return frame, Page("test-lit", prompt=more), Page("test-checks", prompt=more)
        case "learn":
            step = "learn-tile" if reader.about else "learn-start"
            headline, lines = say(step, tile=reader.about), (say(f"{step}-how"),)
            return (Page("notice", title, "", say(f"{step}-prompt"), headline, lines=lines),)


def _counts(state: State, title: Say) -> tuple[Page, ...]:
    summary = state.summary
    games = (
        Entry(say("matches"), str(summary.matches)),
        Entry(say("shut-boxes"), str(summary.shut_boxes)),
    )
    switches = tuple(
        Entry(say("button" if n == BUTTON else "tile", tile=n), f"{c.operations} / {c.bounces}")
        for n, c in sorted(state.input.switches.counts.items())
    )
    return Page("list", title, entries=games), Page("list", say("uses"), entries=switches)


def _switch_test(state: State, title: Say) -> Page:
    """What each switch says, whatever the game makes of it."""
    switches = state.input.switches
    lines = (
        say("flip-and-watch"),
        say("tiles-down", switches=switches.seen - {BUTTON}),
        say("button-down" if BUTTON in switches.seen else "button-up"),
        say("noisy", switches=switches.chattering),
    )
    numbers = range(1, state.wired + 1)
    row = Row(tuple(Tile(n, "flipped" if n in switches.seen else "open") for n in numbers))
    return Page("list", title, entries=tuple(map(Entry, lines)), row=row)
