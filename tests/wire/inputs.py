"""What a user does, as the `type` and `data` of an interaction."""

from tests.wire import payloads

OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10}
SUBCOMMAND, GROUP, USER, ATTACHMENT = 1, 2, 6, 11


class Typed:
    """An option whose Discord type is not its Python one: `Typed(6, "42")` is a user."""

    def __init__(self, kind, value):
        self.kind, self.value = kind, value


def slash(path, /, *, resolved=None, **options):
    """`slash("npc add", name="Ghoul", count=4)`. Write `with_` for an option named `with`."""
    data = _command(path, [_option(name, value) for name, value in options.items()])
    return {"type": 2, "data": data | {"resolved": resolved or {}}}


def with_file(path, attachment, /, **options):
    """A command whose `file` is what `Discord.upload` returned."""
    resolved = {"attachments": {attachment["id"]: attachment}}
    return slash(path, file=Typed(ATTACHMENT, attachment["id"]), resolved=resolved, **options)


def with_member(path, option, user_id, /, **options):
    """A command with an option that is a member of the server."""
    key = str(user_id)
    resolved = {"users": {key: payloads.user(user_id)}, "members": {key: payloads.member(user_id, 0)}}
    return slash(path, resolved=resolved, **{option: Typed(USER, key)}, **options)


def autocomplete(path, focused, /, **options):
    """`autocomplete("hp", "target", target="Gh")`"""
    typed = [_option(name, value) for name, value in ({focused: ""} | options).items()]
    typed[0]["focused"] = True
    return {"type": 4, "data": _command(path, typed)}


def button(custom_id):
    return {"type": 3, "data": {"custom_id": custom_id, "component_type": 2}}


def select(custom_id, *values):
    return {"type": 3, "data": {"custom_id": custom_id, "component_type": 3, "values": list(values)}}


def modal(custom_id, fields):
    """`fields` maps each text input's custom id to what was typed in it."""
    rows = [
        {"type": 1, "components": [{"type": 4, "custom_id": field, "value": value}]}
        for field, value in fields.items()
    ]
    return {"type": 5, "data": {"custom_id": custom_id, "components": rows}}


def _option(name, value):
    typed = value if isinstance(value, Typed) else Typed(OPTION_TYPES[type(value)], value)
    return {"name": name.removesuffix("_"), "type": typed.kind, "value": typed.value}


def _command(path, options):
    name, *below = path.split()
    for kind, part in zip((SUBCOMMAND, GROUP), reversed(below), strict=False):
        options = [{"name": part, "type": kind, "options": options}]
    return {"id": "1", "name": name, "type": 1, "options": options}
