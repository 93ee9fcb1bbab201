"""The menu's first page, and the small pages under it."""

from functools import partial

from shutbox.box import coaching, health, matches
from shutbox.box.effects import ReadRecords
from shutbox.box.feedback import tell
from shutbox.box.menu import game, operator, players, setup, switches
from shutbox.box.menu.navigation import (
    TICK,
    WORK_CLOSES_AFTER,
    Item,
    Label,
    Page,
    close,
    enter,
    listing,
    read,
)
from shutbox.box.notices import Notice
from shutbox.box.state import State, emit
from shutbox.box.tiles import next_rules
from shutbox.rules.turn import possible_totals
from shutbox.settings.languages import languages

HELP_TOPICS = ("play", "rules", "scoring", "strategy", "questions", "history")


def top_page(state: State) -> Page:
    """What is offered goes by the latest match, as that is the one that a choice would change."""
    rules, match = state.settings.game, state.latest.match
    cost = Label("this-one-counts") if matches.as_it_stands(state) else None
    return listing(
        Label("menu"),
        Item(Label("new-match"), lambda state: close(matches.new_match(state)), cost),
        Item(Label("players"), game.open_players, Label("number", rules.players)),
        game.lockable(state, Item(Label("game"), enter(game.games_page), Label("title", rules))),
        Item(Label("who-next" if match.log else "who"), players.begin_picking),
        game.lockable(state, game.dice_item(state)),
        game.lockable(state, Item(Label("house-rules"), enter(game.house_rules_page))),
        Item(Label("sign"), players.begin_signing) if players.seats_to_sign(state) else None,
        Item(Label("take-back"), _take_back, Label("unranks"))
        if matches.can_take_back(state)
        else None,
        Item(Label("resume"), _resume) if matches.can_resume(state) else None,
        # Once the box has an operator, it is behind the code.
        None if state.settings.operator.code else setup.setup_item(state),
        Item(Label("help"), enter(_help_page)),
        Item(Label("more"), enter(_more_page)),
        Item(Label("language"), enter(_language_page)) if languages()[1:] else None,
    )


def _take_back(state: State) -> State:
    return tell(close(matches.take_back(state)), Notice("taken-back"))


def _resume(state: State) -> State:
    return close(matches.resume(state))


def _help_page(_: State) -> Page:
    labels = (Label("topic", slug) for slug in HELP_TOPICS)
    topics = [Item(label, read(label, "help", str(label.about))) for label in labels]
    return listing(Label("help"), *topics[:2], Item(Label("totals"), _open_totals), *topics[2:])


def _open_totals(state: State) -> State:
    now = state.match.progress
    rules = next_rules(state) if now.over else now.rules
    totals = possible_totals(rules, rules.tiles if now.over else now.row)
    rolled = sum(now.dice) if now.stage == "move" else 0
    return enter(partial(_totals_page, totals), max(0, rolled - totals.start))(state)


def _totals_page(totals: range, _: State) -> Page:
    items = (Item(Label("total", n), read(Label("moves", n), "moves", n), tile=n) for n in totals)
    return listing(Label("totals"), *items)


def _more_page(state: State) -> Page:
    faults, link = len(health.faults(state)), state.feedback.link
    read_link = read(Label("link"), "link", closes_after=WORK_CLOSES_AFTER)
    hints = game.toggle(state, "hints", "game.hints")
    read_faults = read(Label("faults"), "faults")
    return listing(
        Label("more"),
        game.rule_item(state, "opponent"),
        Item(Label("review"), _review) if coaching.can_review(state) else None,
        game.toggle(state, "review-turns", "box.review"),
        None if state.settings.operator.ranked else game.lockable(state, hints),
        game.toggle(state, "sound", "box.sound"),
        Item(Label("records"), _records),
        Item(Label("eyes-and-hands"), enter(_access_page)),
        Item(Label("link"), read_link) if link else None,
        Item(Label("faults"), read_faults, Label("number", faults)) if faults else None,
        Item(Label("operator"), operator.begin),
        Item(Label("stuck-tile"), partial(switches.ask_which_is_stuck, ())),
    )


def _language_page(state: State) -> Page:
    def item(code: str) -> Item:
        def choose(state: State) -> State:
            return close(matches.choose_for_house(state, {"box.language": code}))

        return Item(
            Label("own-name", code), choose, TICK if code == state.settings.box.language else None
        )

    return listing(Label("language"), *map(item, languages()))


def _access_page(state: State) -> Page:
    return listing(
        Label("eyes-and-hands"),
        game.toggle(state, "large-print", "panel.large_print"),
        game.toggle(state, "slow-pace", "button.pace", ("normal", "slow")),
    )


def _review(state: State) -> State:
    return read(Label("review"), "review")(coaching.ask_for_review(state))


def _records(state: State) -> State:
    return read(Label("records"), "records")(emit(state, ReadRecords()))
