"""A league night's pages, used as people use them. Each class takes a Playwright page that is open
at its address: /night/organiser, /night/tv, or the one that `Tv.join_url` gives.
"""

from playwright.sync_api import expect


class Organiser:
    """Each action returns once it is answered, and fails if it is refused."""

    def __init__(self, page):
        self.page, self.sheet = page, page.locator("#sheet")
        page.on("dialog", lambda question: question.accept())

    def sign_in(self, password):
        self.page.fill("#password", password)
        self.page.keyboard.press("Enter")
        self.page.locator("#formats label").first.wait_for(state="attached")
        expect(self.page.locator("#desk")).to_be_visible()
        return self

    def open(self, format="groups", game="classic", minutes=120, dice="", **more):
        """`more` may have `games` and `pause`."""
        self.page.check(f"[name=format][value={format}]")
        self.page.select_option("#game", game)
        self.page.select_option("#dice", dice)
        self.page.fill("#minutes", str(minutes))
        for name, value in more.items():
            if not self.page.is_visible(f"#{name}"):
                self.page.click("#open summary")
            self.page.fill(f"#{name}", str(value))
        self.press(self.page.locator("#open-button"))
        expect(self.page.locator("#plan")).to_be_visible()

    def add(self, *names):
        self.tab("players")
        for name in names:
            self.page.fill("#name", name)
            self.press(self.page.locator("#add button"))
            expect(self.page.locator("#name")).to_have_value("")

    def start(self):
        self.press(self.page.locator("#start"))
        expect(self.page.locator("#tabs")).to_be_visible()

    def paper(self, match_id, places):
        """A place for each player, in the order of play."""
        rows = self.match(match_id).locator(".places")
        for seat, place in enumerate(places):
            rows.nth(seat).locator(f"[value='{place}']").check()
        self.press(self.sheet.locator("#result button"))

    def no_show(self, match_id, name):
        self.press(self.match(match_id).locator("#no-show").get_by_text(name, exact=True))

    def replay(self, match_id):
        self.press(self.match(match_id).get_by_role("button", name="Play it again"))

    def dead_table(self, match_id):
        self.press(self.match(match_id).get_by_role("button", name="The table is dead"))

    def swap(self, match_id, name, other):
        self.match(match_id).locator("summary").click()
        self.page.select_option("#listed", label=name)
        self.page.select_option("#other", label=other)
        self.press(self.sheet.locator("#swap button"))

    def leave(self, name):
        self.tab("players")
        self.page.locator("#entrants").get_by_text(name, exact=True).click()
        self.press(self.sheet.locator(".brass"))

    def undo(self):
        """The latest correction that can be."""
        self.tab("corrections")
        self.press(self.page.locator("#corrections button").first)

    def finish(self):
        self.tab("matches")
        self.press(self.page.locator("#room .chips button").last)

    def corrections(self):
        return self.page.locator("#corrections li > span > :first-child").all_text_contents()

    def tab(self, name):
        if self.page.locator("#tabs").is_visible():
            self.page.click(f"[data-tab={name}]")

    def match(self, match_id):
        """Opens its sheet."""
        self.tab("matches")
        if (more := self.page.locator("#matches .match + .button")).count():
            more.first.click()
        self.page.click(f"#matches [data-match='{match_id}']")
        return self.sheet

    def press(self, button):
        with self.page.expect_response(lambda reply: reply.request.method == "POST") as answer:
            button.click()
        assert answer.value.ok, answer.value.json()["error"]
        expect(self.page.locator("#desk")).not_to_have_attribute("aria-busy", "true")


class Tv:
    def __init__(self, page):
        self.page = page

    def join_url(self):
        return self.page.locator(".qr").get_attribute("data-url")

    def winners(self):
        """It waits for the night to end."""
        self.page.locator(".winners").wait_for()
        return self.page.locator(".winners li").all_text_contents()

    def standings(self):
        """The rows that are showing, each as its place, name and points."""
        rows = self.page.evaluate("""() => [...document.querySelectorAll(".standings tbody tr")]
            .map((row) => [...row.cells].map((cell) => cell.textContent))""")
        return [(int(row[0]), row[1], float(row[-1])) for row in rows]


class Phone:
    def __init__(self, page):
        self.page = page
        self.headline = page.locator("#mine .headline")

    def join(self, name):
        self.page.fill("#name", name)
        self.page.keyboard.press("Enter")
        expect(self.headline).to_be_visible()
