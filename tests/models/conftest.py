from tests.models.databases import open_store, postgres_url, sqlite_url, store, url  # noqa: F401
