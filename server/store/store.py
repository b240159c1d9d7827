"""The stores of one database, together."""

from .database import Database
from .fights import FightStore
from .players import PlayerStore
from .results import ResultStore
from .standings import Standings


class Store:
    def __init__(self, db: Database) -> None:
        self.db = db
        self.players = PlayerStore(db)
        self.fights = FightStore(db)
        self.results = ResultStore(db)
        self.standings = Standings(db.bulk)
