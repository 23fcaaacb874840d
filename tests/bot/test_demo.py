import aiohttp
import pytest

from bot.demo import demo
from tests.wire.seat import DONE


@pytest.mark.parametrize(
    ("code", "ruleset", "title"), [("en", "witcher", "Round 1"), ("ru", "d20", "Раунд 1")]
)
async def test_the_demo_serves_a_fight_that_is_ready_to_play(code, ruleset, title):
    async with demo(None, code, ruleset) as preview, aiohttp.ClientSession() as browser:
        cards = preview.channel.history(viewer=preview.viewers[0])
        private = {card.content for card in cards if card.flags.ephemeral}
        assert private <= DONE, "a step of the set-up was refused"
        assert title in cards[-1].embeds[0].title
        assert cards[-1].attachments
        assert preview.url.startswith("http://127.0.0.1:")
        assert (await browser.get(preview.url)).status == 200
