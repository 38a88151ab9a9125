"""Makes, joins and plays matches through real requests."""

from selectolax.lexbor import LexborHTMLParser

from leaderboard.matches.models import Match
from tests.table import Table


class Page:
    """A reply's `#match`."""

    def __init__(self, response):
        self.http_status, self.tree = response.status_code, LexborHTMLParser(response.text)
        self.element = self.tree.css_first("#match")
        assert self.element, f"no match in a {self.http_status} reply: {response.text[-600:]}"
        self.state = self.element.attributes["data-state"]
        self.text = " ".join(self.element.text(separator=" ").split())
        rows = self.element.css("[data-entrant]")
        self.rows = [(r.attributes["data-entrant"], int(r.attributes["data-home"])) for r in rows]
        self.notes = {r.attributes["data-entrant"]: " ".join(r.text().split()) for r in rows}


class Entrant(Table):
    """One browser: a guest's with this nickname, until it signs in."""

    def __init__(self, name):
        super().__init__()
        self.name = name

    def make(self, kind="challenge", **fields):
        reply = self.client.post("/matches/", {"kind": kind, "name": self.name, **fields})
        assert reply.status_code == 303, reply.text
        return Match.objects.get(code=reply["Location"].split("/")[2])

    def ask(self, match, what, **fields):
        return self.client.post(f"/matches/{match.code}/{what}/", fields)

    def join(self, match):
        return self.ask(match, "join", name=self.name)

    def take(self, match, **fields):
        """Join if need be, and put the match's game on the table."""
        self.join(match)
        reply = self.ask(match, "play", **fields)
        assert (reply.status_code, reply.get("Location")) == (303, "/"), Page(reply).text
        return self.open()

    def page(self, match):
        return Page(self.client.get(match.get_absolute_url()))

    def bring_home(self, cards):
        """Follow the deal's stored solution until that many are home."""
        game = self.game
        line = iter(game.deal.solutions.get(rule=game.rule).line.split()[game.moves :])
        while self.game.position.cards_home < cards:
            self.play(next(line))
        return self.board
