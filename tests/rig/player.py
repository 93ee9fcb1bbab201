"""What a player does at the box. Each step waits for the box's answer, and checks it."""

import re

from shutbox.rules import Rules, moves
from tests.rig.machine import wait_until

TAP, HOLD, MENU = 0.15, 1.0, 2.5
ANIMATION = 0.9  # a press sooner after a roll would only end the tumble
ALL_TILES = list(Rules().tiles)


def tap(box):
    box.machine.let_pass(ANIMATION)
    box.press(TAP)


def start_match(box):
    box.lay([])
    box.expect(misplaced=[])
    tap(box)
    return box.expect(phase="choosing", open=ALL_TILES)


def flip_a_move(box, status):
    """Gives the tiles that it leaves open."""
    move = moves(Rules(), tuple(status["open"]), tuple(status["dice"]))[0]
    left = [tile for tile in status["open"] if tile not in move]
    box.lay(set(ALL_TILES) - set(left))
    if left:
        box.expect(flipped=list(move), verdict="exact", dice=status["dice"])
    return left


def make_move(box, status):
    left = flip_a_move(box, status)
    if left:  # the last tile needs no press
        tap(box)
    return box.expect(open=left)


def next_roll(box):
    """Play on until a new roll waits."""
    status = box.expect()
    if status["phase"] == "choosing":
        status = make_move(box, status)
    return status if status["phase"] == "choosing" else start_match(box)


def play_match(box):
    """A whole match, or the rest of one, with the panel checked at each roll. Gives the scores."""
    status, pictures = box.expect(), []
    if status["phase"] != "choosing":
        status = start_match(box)
    while True:
        box.machine.let_pass(ANIMATION)
        pictures.append(box.picture())
        if status["phase"] != "choosing":
            break
        status = make_move(box, status)
    assert len(set(pictures)) == len(pictures) > 1
    assert (status["phase"], status["faults"]) == ("match-over", [])
    assert status["scores"] == [sum(status["open"])]
    return status["scores"]


def open_menu(box):
    box.lay([])
    box.expect()
    box.press(MENU)
    box.expect(phase="menu")


def choose(box, label):
    """Tap until the menu shows the item, then flip its tile; or hold, if it has none."""
    seen = []
    while (text := box.expect()["text"]) not in seen:
        for line in text:
            if found := re.match(rf"(?:> )?(\d) {label}\b", line):
                box.lay([int(found[1])])
                return
            if line.startswith(f"> {label}"):
                box.press(HOLD)
                return
        seen.append(text)
        box.press(TAP)
        wait_until(lambda: box.expect()["text"] != seen[-1], "the menu moves on")
    raise AssertionError(f"the menu has no {label}: {seen}")


def go_to(box, *labels):
    for label in labels:
        before = box.expect()["text"][0]
        choose(box, label)
        wait_until(lambda old=before: box.expect()["text"][0] != old, f"{label} opens")
        box.lay([])
