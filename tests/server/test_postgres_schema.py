"""PostgreSQL's schema, and migrating to it."""

import asyncio
import re
import sqlite3
from contextlib import AsyncExitStack, closing

import pytest

from support import postgres
from support.postgres import query
from support.postgres_nodes import node
from throwdown.server.errors import StartupError
from throwdown.server.store.postgres import schema
from throwdown.server.store.sqlite.file import migrate


def test_the_schema_is_sqlites(url, tmp_path):
    migrate(path := tmp_path / "a.db")
    of_each = "FROM sqlite_master AS t, pragma_{}(t.name) AS p WHERE t.type = 'table'"
    with closing(sqlite3.connect(path)) as db:
        columns = db.execute(
            f"""SELECT t.name, p.name, p.type, "notnull" OR pk, dflt_value
                {of_each.format("table_info")} AND t.name != 'new_rounds' ORDER BY t.name, cid"""
        ).fetchall()
        references = db.execute(f'SELECT t.name, "from" {of_each.format("foreign_key_list")}')
        references = {*references}
        keys = f"""SELECT t.name, (SELECT group_concat(name, ', ') FROM pragma_index_info(p.name))
                   {of_each.format("index_list")} AND "unique" """
        keys = {*db.execute(keys), ("fights", "number"), ("contests", "number")}
        indexes = db.execute("SELECT sql FROM sqlite_master WHERE type = 'index' AND sql NOT NULL")
        indexes = {sql for (sql,) in indexes}

    ours = "NOT IN ('installation', 'nodes', 'commits')"
    types = {
        "text": "TEXT",
        "int8": "INTEGER",
        "bool": "INTEGER",
        "float8": "REAL",
        "bytea": "BLOB",
    }
    defaults = {"false": "0", "true": "1"}
    found = query(
        url,
        f"""SELECT table_name, column_name, udt_name, is_nullable = 'NO',
            replace(column_default, '::text', '') FROM information_schema.columns
            WHERE table_schema = 'public' AND table_name {ours} AND column_name != 'rowid'
            ORDER BY table_name, ordinal_position""",
    )
    assert [(*at, types[t], n, defaults.get(d, d)) for *at, t, n, d in found] == columns
    collations = f"""SELECT DISTINCT collation_name FROM information_schema.columns
                     WHERE table_schema = 'public' AND table_name {ours} AND udt_name = 'text'"""
    assert query(url, collations) == [("C",)]
    rules = f"""SELECT relname, pg_get_constraintdef(c.oid)
                FROM pg_constraint AS c JOIN pg_class AS t ON t.oid = conrelid
                WHERE connamespace = 'public'::regnamespace AND relname {ours}"""

    def ruled(pattern):
        matches = ((table, re.fullmatch(pattern, rule)) for table, rule in query(url, rules))
        return {(table, match[1]) for table, match in matches if match}

    assert ruled(r"(?:PRIMARY KEY|UNIQUE) \((.*)\)") == keys
    assert ruled(r"FOREIGN KEY \((.*)\) REFERENCES players\(id\) ON DELETE CASCADE") == references
    made = """SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
              AND indexdef LIKE 'CREATE INDEX%'"""

    def bare(sql):
        return re.sub(r"public\.|USING btree|[()\s]", "", sql)

    assert {bare(sql) for (sql,) in query(url, made)} == {*map(bare, indexes)}


async def test_nodes_that_start_together_migrate_once(monkeypatch):
    url = postgres.server().blank_database()
    scripts = schema.read_migrations()
    for known in (scripts, [*scripts, "ALTER TABLE players ADD COLUMN motto text;"]):
        monkeypatch.setattr(schema, "read_migrations", lambda known=known: known)
        async with AsyncExitStack() as stack:
            stores = await asyncio.gather(*(stack.enter_async_context(node(url)) for _ in range(3)))
            assert len({(store.secret, store.lease.cluster) for store in stores}) == 1
            assert len(stores[0].secret) == 32
        assert query(url, "SELECT version FROM installation") == [(len(known),)]
    monkeypatch.undo()
    with pytest.raises(StartupError, match="from a newer Throwdown"):
        async with node(url):
            pass
