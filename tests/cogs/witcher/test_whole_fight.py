"""A witcher, an archer and a mage against four ghouls and a large monster, in Russian, to a death save."""

# HP = STA = 35. Sword 16, dodge 15, melee bonus +2.
WITCHER = (
    "РЕА 9, ЛВК 7, ТЕЛ 8, ВОЛЯ 6, Владение мечом 7, Уклонение 6, ПБ 8; меч 2д6 серебро 2д6 масло трупоед"
)
# Bow 16, First Aid 9.
ARCHER = "РЕА 7, ЛВК 9, ТЕЛ 5, ВОЛЯ 5, РЕМ 5, Стрельба из лука 7, Первая помощь 4; лук 4д6 100м"
# HP = STA = 30, STUN 6. Casting 16, dodge 10.
MAGE = (
    "РЕА 6, ЛВК 6, ТЕЛ 4, ВОЛЯ 9, Сотворение заклинаний 7, Уклонение 4, Энергия 6; "
    "заклинание Пламя стоимость 7 уклонение 4д6 огонь горение"
)
# HP 20. Claws 11, dodge 9.
GHOUL = (
    "РЕА 6, ТЕЛ 5, ВОЛЯ 4, Ближний бой 5, Уклонение 3, трупоед, сопротивление всему кроме серебра; "
    "когти 3д6 СА 2"
)
# STUN 10. Horns 15, dodge 9.
BEAST = (
    "РЕА 7, ТЕЛ 13, ВОЛЯ 7, ПЗ 90, размер 2, Ближний бой 8, Уклонение 2, ПБ 10, реликт, хвост, "
    "сопротивление всему кроме серебра; рога 6д6 Ближний бой СА 1"
)


async def test_the_fight(table):
    table.speak("ru")
    gm, witcher, archer, mage = table.gm, table.player, table.other, table.seat("mage", "ru")

    async def rolling(faces, action):
        table.dice.load(*faces)
        card = await action
        assert not table.dice.faces, card
        return card

    def pools(name):
        return table[name].hp.value, table[name].sta.value

    await gm("combat start", ruleset="witcher")
    await rolling([9], gm("npc add", name="Гуль", count=4, group=True, stats=GHOUL))  # 15
    await rolling([5], witcher("join", name="Ведьмак", stats=WITCHER))  # 14
    await rolling([6], archer("join", name="Лучница", stats=ARCHER))  # 13
    await rolling([6], mage("join", name="Чародейка", stats=MAGE))  # 12
    await rolling([3], gm("npc add", name="Рогач", stats=BEAST))  # 10
    await gm("next")

    # Eight blows of 13 to 18 against 15 − 3 + 5 = 17. Only the last lands: torso, 12 − SP 8. Seven cost STA.
    await rolling([2, 3, 4, 5, 6, 2, 3, 7], gm("attack", who="Гуль", target="Ведьмак"))
    card = await rolling([*[5] * 8, 2, 4, 4, 4], witcher("defend", with_="уклонение", all_=True))
    assert "− окружение 3" in card
    assert pools("Ведьмак") == (31, 28)
    await gm("next")

    # 18 against 14. Torso: 8 + silver 6 + 2 + oil 5 = 21, one more than a ghoul has.
    await rolling([2, 5, 3, 4, 4, 3, 3], witcher("attack", target="Гуль 1"))
    # 19 against 15. A limb: (5 + silver 5 + 2 + oil 5) / 2 = 8.
    await rolling([3, 6, 6, 3, 2, 4, 1], witcher("attack", target="Гуль 2"))
    assert (table["Гуль 1"].out, table["Гуль 2"].hp.value) == (True, 12)
    await witcher("next")

    # 16 − range 2 − strong 3 + 9 = 20 against 13: simple, and 7 is the torso.
    # 10 × 2, halved for not being silver, + 3 = 13.
    shot = archer("attack", target="Гуль 2", style="сильная", distance=30)
    assert "инородный предмет" in await rolling([9, 4, 4, 3, 3, 3, 2, 2], shot)
    assert (pools("Гуль 2"), table["Гуль 2"].out) == ((-1, 19), True)
    await archer("next")

    # 7 STA is 1 over Vigor: 5 HP. 20 against 16 and 21. Torso: 14, and fire is not halved.
    assert "стоит 5 ПЗ" in await mage("cast", spell="Пламя", target="Гуль 3, Гуль 4")
    await rolling([4, 7, 2, 4, 4, 3, 3, 10, 2], mage.press("Всё равно применить"))
    await gm("effect remove", target="Чародейка", name="горение")  # the element has struck back
    assert (pools("Чародейка"), table["Гуль 3"].hp.value, table["Гуль 4"].hp.value) == ((25, 23), 6, 20)
    await mage("next")

    # 24 against 10 − 7 = 3: deadly, and 7 is sepsis, which quarters STA. 18 + 10 takes her to −3.
    # She makes the stun save (2) and the first death save (3), both under 6. A fumble of 7 leaves her prone.
    await rolling([9], gm("attack", target="Чародейка"))
    await rolling([1, 7, 3, 4, *[3] * 6, 2, 3], mage.press("Уклонение"))
    assert pools("Чародейка") == (-3, 7)
    assert {effect.name for effect in table["Чародейка"].effects} == {"sepsis", "poisoned", "dying", "prone"}

    # Round 2. The ghoul burns for 5 on each of four locations.
    await gm("next")
    assert (table["Гуль 3"].hp.value, table.acting) == (-14, "Гуль 4")
    await gm("next")

    # 16 − 3 + 8 = 21 against 11: complex, and 4 is a limb. ((10 + silver 10 + 2) × 2 − SP 10) / 2 + 5 = 22.
    # A 10 is not under STUN 10.
    await rolling([8, 2, 2, 2, 1, 5, 5, 5, 5, 10], witcher("attack", target="Рогач", style="сильная"))
    assert (table["Рогач"].hp.value, table["Рогач"].has("stunned")) == (68, True)
    await witcher("next")

    # 9 − 8 = 1 doesn't beat DC 3.
    await rolling([1, 8], archer("act", action="оказать первую помощь", detail="при смерти"))

    # Poison takes her to −6, and the second death save needs under 5. The monster spends its turn waking.
    card = await rolling([5, 4], archer("next"))
    assert "испытание против смерти" in card
    assert (table["Чародейка"].hp.value, table["Чародейка"].has("dead")) == (-6, True)
    assert (table.fight.round, table.acting, table["Рогач"].has("stunned")) == (3, "Гуль 4", False)
