"""What the bot sent, and the faults that can be put in its way."""

import json
import time
from dataclasses import dataclass, field

from tests.wire.payloads import EPHEMERAL, snowflake

EXPIRED_TOKEN = {"status": 401, "code": 50027}
UNKNOWN_MESSAGE = {"status": 404, "code": 10008}
ARCHIVED_THREAD = {"status": 400, "code": 50083}
MISSING_PERMISSIONS = {"status": 403, "code": 50013}
UNKNOWN_INTERACTION = {"status": 404, "code": 10062}


@dataclass(slots=True)
class Call:
    """One request. `kind` is its name in the server's `ROUTES`, such as reply, followup, edit or post."""

    kind: str
    body: dict | list
    files: dict[str, bytes]
    interaction_id: int | None = None
    channel_id: int | None = None
    status: int = 200
    original: "Call | None" = None  # for an edit, the call that made the message
    message_id: int = field(default_factory=snowflake)
    at: float = field(default_factory=time.perf_counter)

    @property
    def data(self):
        """The message, modal or choices that it carries."""
        return (self.body.get("data") or {}) if self.kind == "reply" else self.body

    @property
    def private(self):
        return bool(((self.original or self).data.get("flags") or 0) & EPHEMERAL)

    @property
    def text(self):
        """The content and the embeds, as one string to search."""
        return json.dumps([self.data.get("content"), self.data.get("embeds")], ensure_ascii=False)

    @property
    def components(self):
        return [item for row in self.data.get("components") or () for item in row.get("components", ())]

    @property
    def custom_ids(self):
        return [item["custom_id"] for item in self.components if "custom_id" in item]

    @property
    def buttons(self):
        """Each label with its custom id."""
        return {item["label"]: item["custom_id"] for item in self.components if "label" in item}


@dataclass(slots=True)
class Fault:
    """The next `times` calls of a kind wait `delay` seconds, and then fail if there is a `status`."""

    kind: str
    status: int | None = None
    code: int = 0
    delay: float = 0
    times: float = 1
    retry_after: float = 0.05


async def read_body(request):
    """The JSON and the files of a request, in either of the forms that carry them."""
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "{}"), {}
    body, files = {}, {}
    async for part in await request.multipart():
        if part.name == "payload_json":
            body = json.loads(await part.read())
        else:
            files[part.filename] = bytes(await part.read())
    return body, files
