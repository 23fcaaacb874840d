"""The bounds of stored values. They are far past anything that play reaches, and stop a tampered file."""

from typing import Annotated

from msgspec import Meta

_LARGEST = 10**12

Number = Annotated[int, Meta(ge=-_LARGEST, le=_LARGEST)]
Count = Annotated[int, Meta(ge=0, le=_LARGEST)]
Positive = Annotated[int, Meta(gt=0, le=_LARGEST)]
Rank = Annotated[float, Meta(ge=-_LARGEST, le=_LARGEST)]
UserId = Annotated[int, Meta(gt=0, le=2**63 - 1)]
ShortText = Annotated[str, Meta(max_length=400)]
Numbers = Annotated[tuple[Number, ...], Meta(max_length=1000)]
Facing = Annotated[int, Meta(ge=0, le=7)]
