"""Makes Foundry documents for tests."""


def actor(*items, kind="monster", effects=(), **system):
    stats = {"ref": {"unmodifiedMax": 7, "max": 9, "value": 0}, "body": {"max": 8}, "luck": {"max": 0}}
    return {
        "name": "Mire hag",
        "type": kind,
        "items": items,
        "effects": effects,
        "system": {
            "stats": stats,
            "derivedStats": {"hp": {"max": 45, "value": 3}, "sta": {"max": "30"}, "stun": {"value": 0}},
            "skills": {
                "ref": {"smallblades": {"value": 4}, "sailing": {"value": 2}, "melee": {"value": 0}},
                "dex": {"juggling": {"value": 1}},
            },
            **system,
        },
    }


def item(kind, name, effects=(), /, **system):
    return {"type": kind, "name": name, "effects": effects, "system": system}


def weapon(name="Talons", **system):
    usual = {
        "damage": "2d6",
        "attackOptions": ["melee"],
        "meleeAttackSkill": "melee",
        "applyMeleeBonus": True,
    }
    return item("weapon", name, **usual | system)


def effect(key, value, **flags):
    return {"name": "Boon", "changes": [{"key": f"system.{key}", "mode": 2, "value": value}], **flags}
