"""One table of Suburban Assassin, with a phone in each language and a TV.

With COMPANION_TEST_SCREENSHOTS=1 it leaves `language-TAG-NN-STAGE.png` of every stage on each phone, for a reader.
"""

import re
from functools import cache

from playwright.sync_api import expect

from companion.engine.frames import frame, questions
from companion.engine.language import ENGLISH, languages
from companion.engine.messages import in_words, message
from tests.browser.phones import FAULTS, PATIENCE_MS, Phone
from tests.browser.screens import SCREENSHOTS, TAKES_SCREENSHOTS
from tests.browser.tvs import Tv
from tests.scripts import Script

# The first is also a message, which a name must never be taken for.
NAMES = {"en": "Hunter", "de": "Jürgen", "es": "María José", "fr": "Geneviève", "pt-BR": "João"}
HUNTER, JURGEN, MARIA, GENEVIEVE, JOAO = NAMES.values()
OPTIONS = {"guided": True, "real_chance": True}

# A moment stays until the test has looked at it, and a toss does not stay at all.
HOLDS_MOMENTS = """{
    const start = setTimeout;
    window.setTimeout = (then, ...rest) => {
        if (!document.querySelector("#show:not([hidden])") || !`${then}`.includes("[native code]"))
            return start(then, ...rest);
        if (!document.querySelector("#show .moment")) return start(then);
        window.release = () => { window.release = null; then(); };
    };
}"""
ARRIVED = """(texts) => window.release ? "moment" : document.querySelector("#show").hidden
    && texts.every((text) => document.querySelector("#scene").textContent.includes(text)) && "scene\""""
# A tap's answer waits behind any moment that the tap has set off.
SAVED = "() => window.release || sessionStorage.getItem(location.pathname.split('/').pop()) === '[]'"
# All that is shown or spoken, or will be when a sheet opens, but for what is marked as being in another language.
TEXTS = """() => [document.title, ...[...document.querySelectorAll("body *:not(script, noscript, code)")]
    .filter((each) => each.closest("[lang]").lang === document.documentElement.lang)
    .flatMap((each) => [each.ariaLabel, each.alt, each.placeholder, ...[...each.childNodes].map((node) => node.data)])
].filter(Boolean).join("\\n")"""


def words_of(text):
    return " ".join(re.findall(r"\w+", text))


@cache
def english_of(language):
    """The runs of English words that this language translates, and that none of its own sentences has too."""
    entries = language.translations.entries
    own = [*(form for forms in entries.values() for form in forms), *NAMES.values()]
    own += [page.read_text(encoding="utf-8") for page in language.folder.glob("help/*.md")]
    said = f" {words_of(re.sub('{.*?}', ' ', ' '.join(own)))} "
    runs = {words_of(run) for _, *forms in entries for form in forms for run in re.split("{.*?}", form)}
    return [run for run in runs if len(run) > 3 and not run.isdigit() and f" {run} " not in said]


def english_on(page, language):
    shown = "|".join(f" {words_of(line)} " for line in page.evaluate(TEXTS).splitlines())
    return [] if language is ENGLISH else [run for run in english_of(language) if f" {run} " in shown]


class Guest(Phone):
    """It is told what to tap in English, and finds it in its own language."""

    def __init__(self, page, tag):
        super().__init__(page)
        self.language, self.name, self.shots = languages()[tag], NAMES[tag], 0
        self.flaws = []  # told at the end, so that a reader still gets every picture
        page.add_init_script(HOLDS_MOMENTS)

    def said(self, english, **parts):
        return message(english, **parts).words(self.language)

    def press(self, *labels):
        self.tap(*map(self.said, labels))

    def connected(self):
        self.wait_until("connected")
        self.page.wait_for_function("() => document.fonts.size")

    def speaks(self, tag):
        self.language = languages()[tag]
        expect(self.page.locator("html")).to_have_attribute("lang", tag, timeout=PATIENCE_MS)

    def choose_language(self, label):
        self.page.locator(".globe").click()
        self.tap(label)

    def look(self, stage):
        assert self.run("document.documentElement.lang") == self.language.tag
        found = self.run(FAULTS) + [f"English: {run}" for run in english_on(self.page, self.language)]
        self.flaws += [f"{self.language.tag}, {stage}. {flaw}" for flaw in found]
        self.shots += 1
        if TAKES_SCREENSHOTS:
            self.run("document.getAnimations().forEach((each) => each.finish())")
            self.shot(f"language-{self.language.tag}-{self.shots:02}-{stage}")

    def reaches(self, stage, texts):
        """Through whatever moments come first. Without a `stage` it looks at nothing."""
        while self.page.wait_for_function(ARRIVED, arg=texts, polling=30).json_value() == "moment":
            if stage:
                self.look(f"{stage}-moment")
            self.run("release()")
        if stage:
            self.look(stage)

    def read(self, stage, label):
        self.press("More", label)
        self.page.locator("#reading > *:not(link)").first.wait_for()
        self.page.wait_for_function("() => [...document.querySelectorAll('#reading link')].every((link) => link.sheet)")
        self.look(stage)
        self.press("Close")


class Game:
    """The referee's side of the table. A copy of the game says what each phone is to show."""

    def __init__(self, referee, guests):
        self.referee, self.guests = referee, guests
        self.copy = Script("suburban-assassin", list(NAMES.values()), **OPTIONS)
        setup = {"game": "suburban-assassin", "players": list(NAMES.values()), "options": OPTIONS}
        self.code = referee.post("/api/tables", json=setup).json()["code"]

    def do(self, move, /, **fields):
        self.referee.post(f"/api/tables/{self.code}/moves", json={"do": move, **fields}).raise_for_status()
        self.copy.do(move, **fields)

    def spins(self, values, others=2):
        for request in self.copy.game.requests():
            name = self.copy.game.name(request.by)
            self.do("spin", by=name, value=values.get(name, others))

    def tapped(self, guest, label, move, /, secret=False, **fields):
        guest.tap(label, *[guest.said("Hand it in")] * secret)
        guest.page.wait_for_function(SAVED, polling=30)
        self.copy.do(move, **fields)

    def all_see(self, stage):
        game = self.copy.game
        for guest in self.guests:
            shown = frame(game, self.copy.viewer(guest.name), questions(game))
            texts = [shown.stage, *(line.text for line in shown.news)]
            texts += [prompt.question for prompt in shown.prompts]
            guest.reaches(stage, [in_words(text, guest.language) for text in texts[: len(shown.news) + 2]])
            assert guest.page.locator(".me").inner_text() == guest.name


def test_a_guest_changes_language_before_a_seat_and_with_an_order_half_made(server, new_page):
    code, guest = (
        server.table("suburban-assassin", [HUNTER, JURGEN, JOAO], guided=True),
        Guest(new_page(360, 640), "en"),
    )
    guest.page.goto(f"{server.url}/join/{code}")
    guest.page.locator(".globe").click()
    guest.shot("choosing-a-language")
    guest.tap("Français")
    guest.speaks("fr")
    guest.tap(JURGEN)
    guest.connected()
    guest.tap(guest.said("Kill {player}", player=HUNTER))

    guest.choose_language("Deutsch")
    guest.speaks("de")
    expect(guest.page.locator("[data-secret] [aria-pressed=true] bdi")).to_have_text(
        guest.said("Kill {player}", player=HUNTER)
    )
    assert guest.page.title().startswith(guest.said("{player}'s seat", player=JURGEN))
    assert english_on(guest.page, guest.language) == []
    guest.press("Hand it in")
    guest.sees(guest.said("✓ Handed in"))
    assert server.view(code)["players"][JURGEN]["order"] == {"action": "kill", "target": HUNTER}


def test_five_phones_in_five_languages_play_to_the_reveal(server, new_page):
    browsers = {"en": "en-US", "de": "de-AT", "es": "en-US", "fr": "fr-FR", "pt-BR": "pt-BR"}
    guests = [Guest(new_page(360, 640, locale=locale), tag) for tag, locale in browsers.items()]
    hunter, jurgen, maria, genevieve, joao = guests
    with server.client() as referee:
        night = referee.post("/api/nights").json()["code"]
        tv = Tv(new_page(1280, 720, locale="de-DE", reduced_motion="reduce"), server, f"/tv/{night}")

        def tv_sees(stage, *texts, tag="de"):
            tv.page.wait_for_function(
                """() => document.querySelector("#show").hidden
                    || !dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }))""",
                polling=30,
            )
            tv.sees(*texts).shot(f"language-{tag}-tv-{stage}")
            assert english_on(tv.page, languages()[tag]) == [], stage

        for guest in guests:
            guest.page.goto(f"{server.url}/join/{night}")
            guest.page.get_by_role("textbox").fill(guest.name)
            if guest is maria:
                guest.choose_language("Español")
                guest.speaks("es")
                expect(guest.page.get_by_role("textbox")).to_have_value(MARIA)
            guest.look("join")
            guest.press("Join the night")
        for guest in guests:
            guest.connected()
            guest.reaches("lobby", list(NAMES.values()))
        tv_sees("lobby", *NAMES.values())

        game = Game(referee, guests)
        game.all_see("order")

        # Geneviève tries Spanish with an order half made, keeps it through a reload, and goes back to her browser's.
        genevieve.tap(genevieve.said("Kill {player}", player=HUNTER))
        genevieve.choose_language("Español")
        genevieve.speaks("es")
        picked = genevieve.page.locator("[data-secret] [aria-pressed=true] bdi")
        expect(picked).to_have_text(genevieve.said("Kill {player}", player=HUNTER))
        expect(genevieve.button(genevieve.said("Hand it in"))).to_be_enabled()
        assert HUNTER in picked.inner_text()
        genevieve.look("changed")
        genevieve.page.reload()
        genevieve.connected()
        genevieve.speaks("es")
        genevieve.choose_language(message("Automatic").words(languages()["fr"]))
        genevieve.speaks("fr")

        for guest, target in ((jurgen, MARIA), (joao, GENEVIEVE), (genevieve, HUNTER)):
            kill = guest.said("Kill {player}", player=target)
            game.tapped(guest, kill, "order", secret=True, player=guest.name, action="kill", target=target)
        for guest in (hunter, maria):
            game.tapped(guest, guest.said("Defend"), "order", secret=True, player=guest.name, action="defend")
        game.all_see("handed-in")
        game.do("lock")
        game.spins({JURGEN: 7, JOAO: 5, HUNTER: 3})
        game.all_see("morning")
        tv_sees("morning", *NAMES.values())
        for guest in guests:
            if guest.page.locator("footer [data-peek]").count():
                guest.page.locator("footer [data-peek]").hover()
                guest.page.mouse.down()
                guest.shots += 1
                guest.shot(f"language-{guest.language.tag}-{guest.shots:02}-secrets")
                guest.page.mouse.up()
        game.tapped(maria, JURGEN, "suspect", secret=True, player=MARIA, target=JURGEN)
        game.tapped(joao, joao.said("Everyone has moved"), "moved")
        game.all_see("second-round")

        game.do("lock")
        game.spins({})
        game.spins({MARIA: 10, GENEVIEVE: 9})
        game.all_see("back")
        for guest in (maria, genevieve):
            game.tapped(guest, guest.said("Take revenge"), "return", secret=True, player=guest.name, revenge=True)
        game.spins({MARIA: 9, GENEVIEVE: 8})
        game.all_see("revenge")

        game.do("end")
        game.all_see("money")
        sums = {"en": "1,000", "de": "2.000", "es": "30.000", "fr": "4 000", "pt-BR": "900.000"}
        for guest in guests:
            guest.reaches(None, [])
            guest.press("Enter the sum")
            guest.look("sum")
            guest.type(typed := sums[guest.language.tag])
            expect(guest.page.locator("#sheet")).to_be_hidden(timeout=PATIENCE_MS)
            game.copy.do("money", player=guest.name, amount=int(re.sub(r"\D", "", typed)))
        game.all_see("finale")

        # The TV is changed with a remote control.
        tv_sees("finale", *NAMES.values())
        tv.page.keyboard.press("ArrowLeft")
        tv.page.locator("#language").press("Enter")
        tv.shot("language-de-tv-languages")
        for key in ["ArrowDown"] * 4 + ["Enter"]:
            tv.page.keyboard.press(key)
        expect(tv.page.locator("#language")).to_have_text("Français", timeout=PATIENCE_MS)

        looked = set()
        while not (now := game.copy.game).over:
            if requests := now.requests():
                stage = re.sub(r"\W+", "-", re.sub("|".join(NAMES.values()), "", str(requests[0].question))).strip("-")
                game.spins({JURGEN: 10}, others=1)
            else:
                stage, rival = "strike", now.name(now.rivals[0])
                striker = next(guest for guest in guests if guest.name == now.name(now.turn))
                game.tapped(striker, rival, "strike", target=rival)
            game.all_see("end" if game.copy.game.over else None if stage in looked else f"after-{stage.lower()}")
            looked.add(stage)
        assert server.view(game.code)["winners"] == [JURGEN]
        tv_sees("end", JURGEN, tag="fr")

        for guest in guests:
            guest.press("The reveal")
            guest.page.locator("#reading .chapter").wait_for()
            for number in range(1, int(guest.page.locator("#reading progress").get_attribute("max")) + 1):
                if number > 1:
                    guest.press("Next")
                guest.page.locator(f"#reading [data-key=chapter-{number}]").wait_for()
                guest.look("reveal")
                guest.page.locator("#reading .beats > *").last.evaluate("(beat) => beat.scrollIntoView()")
                guest.shot(f"language-{guest.language.tag}-{guest.shots:02}-reveal-foot")
            assert all(name in guest.page.locator("#reading svg").text_content() for name in (HUNTER, JOAO))
            guest.press("Close")
            for stage in ("Log", "Rules"):
                guest.read(stage.lower(), stage)
            guest.press("More")
            guest.look("more")
            guest.press("This phone")
            guest.look("this-phone")
            guest.press("Close")
            guest.page.locator(".globe").click()
            guest.button("Deutsch").wait_for()
            guest.look("languages")
            guest.press("Close")

        referee.post(f"/api/nights/{night}/end").raise_for_status()
        for guest in guests:
            guest.page.get_by_role("link", name=guest.said("Save the picture")).wait_for()
            guest.look("podium")
            if TAKES_SCREENSHOTS:
                with guest.page.expect_download() as saving:
                    guest.page.locator(".poster a").click()
                saving.value.save_as(SCREENSHOTS / f"language-{guest.language.tag}-picture.png")
        tv_sees("podium", JURGEN, tag="fr")
    flaws = [flaw for guest in guests for flaw in guest.errors + guest.flaws]
    assert not flaws, "\n".join(flaws)
