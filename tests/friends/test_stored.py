"""A shared table's stored JSON."""

import json

import sqlalchemy as sql

from craps_web.store.schema import seats, tables
from craps_web.web.database import database
from tests.sharing import table_of


def test_a_key_from_a_later_release_is_ignored(make_app):
    ann, bo = table_of(make_app())
    bo.do("spot field")
    later = make_app()
    with database(later).writing() as connection:
        for table in (tables, seats):
            for text in connection.scalars(sql.select(table.c.json)).all():
                changed = json.dumps(json.loads(text) | {"tournament": [1]})
                connection.execute(table.update().where(table.c.json == text), {"json": changed})
    bo.client.application = later
    assert bo.look().bankroll == 99_000
    assert ann.path in [link["href"] for link in bo.open("/friends").soup.select("main a")]
