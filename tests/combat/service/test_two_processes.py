"""A service whose cached fight has been changed by another process."""

from itertools import count

import pytest

from combat.engine.actions import ChangePool, Join, Remove
from combat.refusals import Refusal
from combat.service import Request, Service
from models.store import Store

_ids = count(1)


def by_gm():
    return Request(next(_ids) << 40, guild=1, channel=1, user=1)


async def test_a_question_is_not_asked_about_a_fight_that_has_moved_on(tmp_path):
    store = await Store.open(f"sqlite:///{tmp_path / 'runda.db'}")
    try:
        ours, theirs = Service(store), Service(store)
        await ours.start(by_gm(), "d20")
        await ours.act(by_gm(), Join(name="A", hp="30"))
        await theirs.act(by_gm(), Remove(target="A"))
        with pytest.raises(Refusal):  # and not a form for A's HP
            await ours.act(by_gm(), ChangePool(target="A"))
    finally:
        await store.close()
