"""Reads and submits a form of menus by its labels, as a person would."""


def menus(card):
    """Each menu's options, by its label."""
    parts = (part for part in card.form["components"] if "options" in part["component"])
    return {part["label"]: [option["label"] for option in part["component"]["options"]] for part in parts}


def ticked(card):
    controls = (part["component"] for part in card.form["components"])
    return [
        each["label"] for control in controls for each in control.get("options", ()) if each.get("default")
    ]


async def submit(seat, card, *labels, untick=(), **boxes):
    """A menu in which nothing is named is sent as it opened."""
    values, found = {}, set()
    for control in (part["component"] for part in card.form["components"]):
        if "options" not in control:
            values[control["custom_id"]] = boxes.get(control["custom_id"], control.get("value") or "")
            continue
        named = [option for option in control["options"] if option["label"] in labels]
        found.update(option["label"] for option in named)
        chosen = named or [
            each for each in control["options"] if each.get("default") and each["label"] not in untick
        ]
        if chosen:
            is_radio = "max_values" not in control
            values[control["custom_id"]] = (
                chosen[0]["value"] if is_radio else [each["value"] for each in chosen]
            )
    assert found == set(labels), menus(card)
    return await seat._answered(seat.actor.submit_modal(card.result, values))
