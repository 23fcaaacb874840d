"""The options after the `?` of a PostgreSQL URL, which hosts write as they would for psql."""

from typing import Any

from sqlalchemy import URL

from models.errors import Unusable

# asyncpg reads psql's options for the address, the login and TLS, and sends the server any other as a
# setting. These are neither. Each has the values that ask for nothing but what asyncpg does anyway.
UNSUPPORTED: dict[str, tuple[str, ...]] = {
    "channel_binding": ("prefer", "disable"),
    "gssencmode": ("prefer", "disable"),
    "gssdelegation": ("0",),
    "load_balance_hosts": ("disable",),
    "sslcertmode": ("allow",),
    "sslcompression": ("0",),
    "sslsni": ("1",),
    "fallback_application_name": (),
    "hostaddr": (),
    "keepalives": (),
    "keepalives_count": (),
    "keepalives_idle": (),
    "keepalives_interval": (),
    "lock_timeout": (),  # Runda sets it, to answer within Discord's three seconds
    "replication": (),
    "require_auth": (),
    "requirepeer": (),
    "requiressl": (),
    "ssl": (),
    "sslcrldir": (),
}


def check_options(url: URL) -> None:
    """Refuse, by name, an option that would not do what it says."""
    options = _options(url)
    for name, value in options.items():
        if name in UNSUPPORTED and value not in UNSUPPORTED[name]:
            other = f", or write {name}={UNSUPPORTED[name][0]}" if UNSUPPORTED[name] else ""
            raise Unusable(f"Runda does not support {name}={value} in the database URL. Remove it{other}.")
    if not options.get("connect_timeout", "0").isdecimal():
        raise Unusable("In the database URL, connect_timeout is a whole number of seconds.")


def connect_arguments(url: URL, lock_wait: float, server_wait: float) -> dict[str, Any]:
    """The arguments for `asyncpg.connect`."""
    options = _options(url)
    dsn = url.difference_update_query([*UNSUPPORTED, "connect_timeout"])
    return {
        "dsn": dsn.render_as_string(hide_password=False),
        "timeout": int(options.get("connect_timeout", server_wait)) or None,  # 0 is no limit
        "command_timeout": lock_wait + server_wait,
        "server_settings": {
            "lock_timeout": str(round(lock_wait * 1000)),
            "application_name": options.get("application_name", "runda"),
        },
    }


def _options(url: URL) -> dict[str, str]:
    """Of an option that is given twice, the last counts."""
    return {name: values[-1] for name, values in url.normalized_query.items()}
