"""The page around the app follows the choice in Settings too."""

import pytest

from companion.engine.language import languages
from companion.engine.messages import message
from tests.browser.screens import Screen

pytestmark = pytest.mark.long


def test_the_choice_reaches_the_page_its_notices_and_the_guests_pages(new_page, server):
    german, french = languages()["de"], languages()["fr"]
    page = new_page(360, 640, locale="de-CH")
    referee = Screen(page, server)
    referee.tap(message("Settings").words(german)).sees("Français").shot("settings-de")
    assert page.evaluate("document.documentElement.lang") == "de"
    referee.tap("Français").sees(message("Reduced motion").words(french)).shot("settings-fr")
    assert page.evaluate("document.documentElement.lang") == "fr"
    assert '<html lang="fr"' in page.evaluate("fetch('/join').then((reply) => reply.text())")

    page.context.clear_cookies()
    referee.reload()
    referee.sees(message("Reduced motion").words(french))
    server.kill()
    page.locator("#trouble").get_by_text(message("Reconnecting… Your game is saved.").words(french)).wait_for()
