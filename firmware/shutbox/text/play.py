"""What the panel says during a match, by id. Of several wordings, the longest is first.

`{who}` is a player's name, and `{seat}` the same player as "P2". A line may break at `\\n`.
"""

from collections.abc import Callable, Iterable, Mapping

from shutbox.text import words
from shutbox.translation import N_, _, ngettext

Phrases = Mapping[str, str | words.Wordings | Callable[..., Iterable[str]]]

TOP_LINE: Phrases = {
    "open": N_("Open {points}"),
    "open-ranked": (N_("🏆Ranked  Open {points}"), N_("🏆 Open {points}")),
    "ranked": N_("Ranked match"),
    "open-with-band": (N_("Open {points}: {band}"), "{points}: {band}"),
    "game": "{game}",
    "player-and-game": ("{who}: {game}", "{who}"),
    "players": lambda count: [ngettext("{count} player", "{count} players", count)],
    "game-and-players": "{game}, {players}",
    "menu-tip": N_("Hold {seconds} s: menu"),
    "trial-dice": N_("Trial dice"),
    "round-and-total": (N_("{round}, total {total}"), N_("Total {total}")),
    "whose-turn": (N_("{who}'s turn"), "{who}"),
    "team-turn": (N_("{who} for team {team}"), "{who}"),
    "shuts": (N_("{who} shuts tiles"), N_("{who} shuts")),
    "opens": (N_("{who} opens tiles"), N_("{who} opens")),
    "whose-round": ("{who}, {round_in_lower_case}", "{who}"),
    "to-beat": (
        N_("{who} to beat {best}"),
        N_("{who}, beat {best}"),
        N_("{seat} to beat {best}"),
        "{seat}",
    ),
    "total-to-beat": (N_("{who} on {total} to beat {best}"), N_("{who} on {total}, beat {best}")),
    "who-starts": N_("Who starts?"),
    "roll-off": N_("Roll-off"),
    "best-chance": (N_("Best to win: {chance}"), N_("Win {chance}")),
    "best-to-win": (N_("Best to win"), N_("To win")),
    "best-to-shut": (N_("Best to shut it"), N_("To shut it")),
    "best-for-points": (N_("Best for points"), N_("For points")),
    "best-for-score": (N_("Best for score"), N_("For score")),
}

# These start in lower case, as they may follow a player's name.
TASKS: Phrases = {
    "add-up": (N_("flip tiles that add to {total}"), N_("flip down {total}"), N_("flip {total}")),
    "add-up-lifting": (N_("lift tiles that add to {total}"), N_("lift up {total}")),
    "flip-freely": (N_("throw and flip as usual"), N_("throw and flip")),
    "flip-freely-lifting": (N_("throw, and lift tiles"), N_("throw and lift")),
    "hold-to-end": (N_("hold to end the turn"), N_("hold when done")),
    "take-a-throw": (N_("flip a throw. Tap: pass"), N_("flip, or tap to pass")),
    "tap-to-take": N_("tap to take"),
    "add-up-using": (N_("make {total}, using the {using}"), N_("{total}, with the {using}")),
    "take": (
        N_("take cats that add to {total}"),
        N_("take cats worth {total}"),
        N_("take {total}"),
    ),
    "one-tile": (N_("flip one tile: {choices}"), N_("flip {choices}")),
    "match-dice": (N_("flip tiles to match the dice"), N_("match the dice")),
    "throw": (
        N_("flip a throw. Hold: no move"),
        N_("flip it, or hold: no move"),
        N_("flip, or hold to pass"),
    ),
    "first-roll": (N_("tap the button to roll"), N_("tap to roll")),
    "roll": (N_("tap to roll"), N_("tap")),
    "roll-again": (N_("tap to roll again"), N_("now tap")),
    "tap-then-throw": N_("tap, then throw"),
    "dice-choice": N_("tap: {tap_dice}  Hold: {hold_dice}"),
    "seats-dice-choice": (
        N_("tap {tap_dice}, hold {hold_dice}"),
        N_("tap {tap_dice}, hold {hold}"),
    ),
    "lift-and-throw": (N_("lift the tiles, and throw"), N_("lift all, and throw")),
    "throw-again": (N_("throw and flip to play again"), N_("throw and flip")),
    "lift-all": (N_("lift the tiles, then tap"), N_("lift all, then tap"), N_("lift all")),
}

PROMPTS: Phrases = {
    "rolling": N_("Rolling…"),
    "saving": N_("Saving…"),
    "thinking": N_("Thinking…"),
    "thinking-so-far": (N_("Thinking… {number}%"), N_("{number}%")),
    "keep-trying": (N_("Flip or lift until it's right"), N_("Keep trying")),
    "confirm": N_("Tap to confirm"),
    "last-tile": (N_("That's the last one!"), N_("The last one!")),
    "start-roll-off": N_("Tap to see who starts"),
    "play-again": (N_("Tap to play again"), N_("Tap to play")),
    "again-or-sign": (N_("Tap: again. Menu: sign it"), N_("Tap to play again"), N_("Tap to play")),
    "lift-or-sign": (N_("Lift all, tap. Menu: sign it"), N_("Lift all, then tap"), N_("Lift all")),
    "same-players": N_("Tap if still {names}"),
    "same-players-briefly": N_("Tap if it's still you"),
    "new-players": N_("Hold for new players"),
    "unranked": N_("Not ranked: {why}"),
    "seat-unranked": (N_("{who} not ranked: {why}"), N_("{who} is not ranked")),
    "several-unranked": N_("Not ranked: {names}"),
    "several-unranked-briefly": N_("Some seats are not ranked"),
    "why-hinted": N_("hint"),
    "why-taken-back": N_("take-back"),
    "why-named-late": N_("named late"),
    "no-or-yes": N_("Tap: no  Hold: yes"),
    "first-or-second": N_("Tap: {who}  Hold: {other}"),
    "first-or-another": N_("Tap: {who}  Hold: another"),
    "house-game": N_("Or hold for the house game"),
    "box-plays-next": N_("Tap, and the box plays"),
    "box-rolls-next": N_("Tap, and the box rolls"),
    "box-about-to-roll": N_("The box is about to roll"),
    "box-still-thinking": (N_("The box is thinking…"), N_("Thinking…")),
    "hurry-the-box": (N_("Tap to hurry the box"), N_("Tap to hurry")),
    "flip-for-the-box": (N_("Flip its tiles for it"), N_("Flip its tiles")),
    "tap-or-hold": (N_("Tap or hold the button"), N_("Tap or hold")),
    "move-a-tile": N_("Or move a tile to go on"),
    "move-it": N_("Or move it, if it works"),
    # Translators: large print shows no row, so it names the tiles, as in "Lift 1 2 4 5".
    "lift-these": N_("Lift {tiles}"),
    "put-down-these": N_("Put {tiles} down"),
    "goodnight": N_("Goodnight"),
}

# A second wording for notices. Beside large print's figure, only the cure needs saying.
BRIEF_NOTICES = {
    "short": N_("Flip more"),
    "over": N_("Lift a tile"),
    "lift-more": N_("Lift more"),
    "lifted-too-much": N_("Put one back"),
    "not-right": N_("Keep trying"),
}

# While the button is down: what letting go will do, by `Intent.act`.
LETTING_GO: Phrases = {
    "let-go": (N_("Let go: {does}"), "{does}"),
    "does-roll": N_("roll {dice}"),
    "does-wait": N_("please wait"),
    "does-go-on": N_("go on"),
    "does-new-game": N_("new game"),
    "does-play-without": lambda tiles: [
        ngettext("drop tile {tile}", "drop {count} tiles", len(tiles), tile=tiles[0])
    ],
    "does-which-tile": N_("say which"),
    "does-new-players": N_("new players"),
    "does-end-match": N_("score it as it lies"),
    "does-hint-unranks": N_("hint (unranks you)"),
    "does-hurry": N_("hurry the box"),
    "does-refuse": N_("not yet"),
    "does-start": N_("start"),
    "does-confirm": N_("confirm"),
    "does-hint": N_("hint"),
    "does-end-turn": N_("end the turn"),
    "does-pass": N_("pass"),
    "does-remind": N_("carry on"),
    "does-who-starts": N_("say who"),
    "does-yes": N_("yes"),
    "does-no": N_("no"),
    "does-no-move": N_("no move"),
}

BESIDE_THE_DICE: Phrases = {
    "score": N_("Score"),
    "total": N_("Total"),
    "band": lambda band: [words.sentence(words.band(band))],
    "still-your-turn": N_("Still your turn"),
    "still-their-turn": (N_("Still {who}'s turn"), N_("Still {seat}'s turn")),
    "menu-has-new-match": N_("The menu has\nNew match"),
    "box-thinking": N_("The box\nis thinking"),
    "box-shuts": N_("The box shuts\n{tiles}"),
    "box-opens": N_("The box opens\n{tiles}"),
    "box-goes-on": N_("The box\ngoes on"),
    "up-next": N_("{who} is next"),
    "turn-over": N_("Turn over"),
    "box-takes": N_("The box takes\n{tiles}"),
    "took": N_("{who} took\n{tiles}"),
    "passes": N_("{who} passes"),
    "hint-shut": (N_("Shut {tiles}"), "{tiles}"),
    "hint-take": (N_("Take {tiles}"), "{tiles}"),
    "hint-open": (N_("Lift {tiles}"), "{tiles}"),
    "hint-ends": N_("and that's all!"),
    "hint-then": N_("Then {dice}"),
    "hint-next": N_("Next: {dice}"),
    "hint-pass": N_("They pass {chance}"),
    "hint-survive": N_("Survive {chance}"),
    "hint-shut-box": N_("Shut box {chance}"),
}

RESULTS: Phrases = {
    "no-move": N_("No move"),
    "no-move-for": (N_("No move for {rolled}"), N_("No move")),
    "no-move-and-total": (N_("No move. Total {total}"), N_("Total {total}")),
    "running-total": N_("Total {total}"),
    "no-move-scored": (N_("No move. {who} scores {points}"), N_("No move. {who} {points}")),
    "scored": (N_("{who} scores {points}"), "{seat} {points}"),
    "no-move-scored-band": N_("No move. {who} {points}: {band}"),
    "scored-band": ("{who} {points}: {band}", "{seat} {points}: {band}", "{points}: {band}"),
    "shut-by": (N_("{who} shut the box!"), N_("{seat} shut it!")),
    "after-round": N_("After round {number}"),
    "after-rounds": lambda count: [ngettext("After {count} round", "After {count} rounds", count)],
    "wins": (N_("{who} wins!"), N_("Match over")),
    "shared-win": (N_("A shared win!"), N_("Match over")),
    "team-wins": (N_("Team {team} wins!"), N_("Match over")),
    "unfinished": (N_("Left unfinished"), N_("Match over")),
    "all-shut": N_("Every tile is shut"),
    "all-open": N_("Every tile is open"),
    "role-shuts": N_("shuts"),
    "role-opens": N_("opens"),
    "box-shut": N_("Shut the Box!"),
    "perfect-win": N_("Perfect: you win!"),
    "perfect-total": N_("Perfect! Total {total}"),
    "perfect-score": N_("Perfect: {who} scores {points}"),
    # Translators: between the final scores, as in "24 to 21".
    "final-scores": lambda scores: [_(" to ").join(map(str, scores))],
}

ANNOUNCEMENTS: Phrases = {
    "shut-the-box": N_("Shut the Box"),
    "roman-cats": N_("Roman Cats"),
    "shuts-and-opens": N_("{who} shuts, {other} opens"),
    "starts": N_("{who} starts"),
    "beats": N_("{best} beats {second}"),
    "comeback": N_("Comeback roll"),
    "comeback-needs": N_("{who} needs exactly {number}"),
    "did-they-throw": N_("Did {who} throw a {number}?"),
    "highest-throw": N_("Whoever throws highest"),
    "still-playing": N_("Still playing?"),
    "go-on-or-new": N_("Tap to go on\nHold for a new game"),
    "go-on-or-end": N_("Tap to go on\nHold: score it as it lies"),
    "still-them": N_("Still {names}?"),
    "still-them-briefly": N_("Same players?"),
    "tap-for-yes": N_("Tap for yes, and to roll"),
    "play-for-yes": N_("If so, just play"),
    "tiles-stuck": lambda tiles: [
        ngettext("Tile {listed} stuck?", "{listed} stuck?", len(tiles), listed=words.listed(tiles)),
        _("Tiles stuck?"),
    ],
    "play-without": lambda count: [
        ngettext(
            "Hold the button\nto play without it", "Hold the button\nto play without them", count
        )
    ],
    "a-tile-stuck": N_("A tile stuck?"),
    "say-which": N_("Hold the button\nto say which"),
    "shutting-down": N_("Shutting down"),
    "unplug-when": N_("Unplug it once the Pi's\ngreen light has stopped"),
}

PLAY: Phrases = {
    **TOP_LINE, **TASKS, **PROMPTS, **LETTING_GO, **BESIDE_THE_DICE, **RESULTS,
    **ANNOUNCEMENTS,
}  # fmt: skip
