"""The normal layout: eight lines of small letters, with the longest wordings that fit."""

from shutbox.box.feedback import CELEBRATE_FOR, TUMBLE_FOR
from shutbox.frozen import replace
from shutbox.screen import views
from shutbox.screen.draw import CELEBRATION_FRAMES, TUMBLE_FRAMES
from shutbox.screen.glyphs import LINE_WIDTH, text_width, wrap
from shutbox.screen.layouts.fitting import cut, fit, fit_lines, share_a_line, top_line
from shutbox.screen.scenes.scene import Dice, Page, Row, Scene
from shutbox.screen.timer import TAKE_TURNS_EVERY, Timer
from shutbox.screen.views import View
from shutbox.text import words
from shutbox.text.facts import Side, Verdict, say
from shutbox.text.panel import handicap
from shutbox.translation import _

NOTE_WIDTH = 74  # beside dice of medium size
BESIDE_THE_CODE = 56  # a QR code of the largest size
_LINES = 8
_TEAM_WIDTH = 72  # of its players' names in the standings


def lay_out(scene: Scene, timer: Timer) -> View:
    pages = scene.pages
    if pages[1:] or pages[0].kind in ("list", "prose"):
        from shutbox.screen.layouts.lists import turn_to  # not needed for the first picture

        shown = turn_to(pages, scene.turned, timer)
    else:
        shown = pages[0]
    view = shown if isinstance(shown, View) else _view(shown, timer)
    if isinstance(view, views.PanelTest):
        return view
    if isinstance(view, views.Link):  # which leaves room for a few words only
        outcome = words.sentence(fit(scene.letting_go or ""))
        return replace(view, prompt=outcome, pressed=True) if outcome else view
    if scene.letting_go:
        view = replace(view, prompt=fit(say("let-go", does=scene.letting_go)), pressed=True)
    elif scene.message:
        view = replace(view, prompt=fit(scene.message))
    if text_width(view.prompt) > LINE_WIDTH:
        view = replace(view, prompt=timer.in_turn(wrap(view.prompt), TAKE_TURNS_EVERY / 2))
    return _with_alerts(view, scene, timer) if scene.alerts else view


def _view(page: Page, timer: Timer) -> View:
    heading, corner = top_line(page.heading, page.corner)
    edges: views.Edges = {"heading": heading, "corner": corner, "prompt": fit(page.prompt)}
    row, dice = page.row or Row(()), dice_now(page, timer)
    if page.kind == "table":
        notes = fit_lines(page.lines, NOTE_WIDTH, most=4)
        caption, figure = ("", "") if notes else caption_and_figure(page)
        return views.Table(**edges, dice=dice, caption=caption, figure=figure, notes=notes, row=row)

    headline, lines = fit(page.headline), fit_lines(page.lines)
    match page.kind:
        case "title":
            return views.Title(
                **edges, name=headline, line=cut(" ".join(lines), LINE_WIDTH), row=row
            )
        case "notice":
            lines = fit_lines(page.lines, most=4)
            kept = None if lines[2:] else page.row  # it gives way to a long translation
            return views.Notice(**edges, headline=headline, lines=lines, row=kept)
        case "celebration":
            burst = fireworks_now(page, timer)
            return views.Celebration(
                **edges, headline=headline, line=lines[0], frame=burst, row=row
            )
        case "standings":
            places = tuple(map(place, page.sides))
            return views.Standings(**edges, places=places, dice=dice, row=row)
        case "faces":
            return views.FaceCounts(**edges, counts=page.counts)
        case "link":
            beside = (heading, *lines, edges["prompt"])
            if sum(len(wrap(each, BESIDE_THE_CODE)) for each in beside) > _LINES:
                half = (len(lines) + 3) // 4 * 2  # even, as a label goes with its value
                lines = timer.in_turn((lines[:half], lines[half:] or lines))
            return views.Link(**edges, modules=page.modules, lines=lines)
        case "test-frame":
            *above, edges["prompt"] = fit_lines((page.headline, page.prompt))
            return views.PanelTest(**edges, pattern="frame", line=" ".join(above).strip())
    return views.PanelTest(**edges, pattern="lit" if page.kind == "test-lit" else "checks")


def dice_now(page: Page, timer: Timer) -> Dice:
    dice = page.dice or Dice(())
    if page.kind != "table" or page.moving_since is None:
        return dice
    frame = timer.periods(page.moving_since, TUMBLE_FOR / TUMBLE_FRAMES)
    return replace(dice, tumble=frame % TUMBLE_FRAMES)


def fireworks_now(page: Page, timer: Timer) -> int | None:
    if page.moving_since is None:
        return None
    frame = timer.periods(page.moving_since, CELEBRATE_FOR / CELEBRATION_FRAMES)
    return min(frame, CELEBRATION_FRAMES - 1)


def place(side: Side) -> views.Place:
    name = fit(say("side", side=side), _TEAM_WIDTH)
    role = fit(say(f"role-{side.role}")) if side.role else ""
    held = views.Place(name, side.score, side.wins, side.mark, handicap(side), role, side.ranks)
    text = " ".join(filter(None, (name, held.handicap, held.points)))
    text = _("{place}, won {wins}", place=text, wins=side.wins) if side.wins else text
    return replace(held, text=_("{place}, out", place=text) if side.mark == "out" else text)


def caption_and_figure(page: Page) -> tuple[str, str]:
    if isinstance(page.figure, Verdict):
        return words.verdict(page.figure)
    return fit(page.headline), "" if page.figure is None else str(page.figure)


def _with_alerts(view: View, scene: Scene, timer: Timer) -> View:
    slides = [_alerted(view, fit(alert)) for alert in scene.alerts]
    # A fault can stand for weeks, so it must not hide the scores for good.
    if scene.heading_matters and all(slide.heading != view.heading for slide in slides):
        slides.append(view)
    return (
        slides[timer.periods(0, TAKE_TURNS_EVERY * timer.patience) % len(slides)]
        if slides[1:]
        else slides[0]
    )


def _alerted(view: View, alert: str) -> View:
    """What does not fit beside the alert is left out whole, as half of a number would mislead."""
    corner = view.corner if share_a_line(alert, view.corner) else ""
    heading = view.heading if share_a_line(view.heading, alert, corner) else ""
    return replace(view, heading=heading, alert=alert, corner=corner)
