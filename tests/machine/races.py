"""Three browsers do all that a race allows, in any order and often twice, against a simple model.

They also sign in to one shared account, and delete it, at any point of a race.
"""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

from django.core.management import call_command
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from accounts.models import User
from klondike_site.chores import Chores
from leaderboard.matches import verification
from tests.accounts.visitors import PASSWORD
from tests.machine.browser import Browser, nodes
from tests.matches.playing import Page
from tests.table import Board

COMPUTER, ACCOUNT = "Computer (Beginner)", "ada"
NICKNAMES = ["Ann", "Bob", "Cy"]

browsers, flags = st.integers(0, 2), st.booleans()
ages = st.sampled_from([0, 0, 0, 1])  # The latest race, or the one before it.


@dataclass(eq=False)
class Run:
    game: str
    home: int = 0
    is_over: bool = False


@dataclass(eq=False)
class Race:
    path: str
    host: str
    host_seen: datetime
    closes: datetime
    runs: dict  # By name, in the order of joining. None until that entrant takes the deal.
    opens: datetime | None = None
    has_computer: bool = False
    again: "Race | None" = field(default=None, repr=False)

    def state(self, now):
        is_open = self.opens and now >= self.opens
        return "closed" if now >= self.closes else "open" if is_open else "waiting"

    def is_in_lobby(self, now):
        return not self.opens and now < self.closes

    def may_start(self, name, now):
        is_away = now - self.host_seen > timedelta(seconds=90)
        return name in self.runs and (name == self.host or is_away) and now < self.closes

    def start(self, now):
        self.opens = now + timedelta(seconds=4)
        self.closes = self.opens + timedelta(minutes=30)

    def settle(self, now):
        if self.state(now) == "open" and all(run and run.is_over for run in self.runs.values()):
            self.closes = now
        if self.is_in_lobby(now) and self.runs and self.host not in self.runs:
            self.host, self.host_seen = next(iter(self.runs)), now


class Races(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.browsers, self.names, self.races = [Browser() for _ in NICKNAMES], [*NICKNAMES], []
        self.guests, self.now = 0, datetime(2031, 1, 5, 20, tzinfo=UTC)
        # Under timezone.now, which the models hold as their defaults.
        clock = type("Clock", (datetime,), {"now": self._tick})
        self.clock = patch("django.utils.timezone.datetime", clock)
        self.clock.start()

    def teardown(self):
        self.clock.stop()
        call_command("flush", interactive=False, verbosity=0)

    @initialize(rivals=st.sampled_from([2, 1, 0]), finishers=st.sampled_from([1, 3, 0]))
    def arrive(self, rivals, finishers):
        for browser in self.browsers:
            browser.get("/")
        self.gather_and_race(rivals, finishers, twice=False)

    @rule(rivals=st.sampled_from([2, 1, 0]), finishers=st.sampled_from([1, 3, 0]), twice=flags)
    def gather_and_race(self, rivals, finishers, twice):
        """One step at a time, few walks would get as far as a finish."""
        self.make(0, twice)
        for who in range(1, rivals + 1):
            self.join(who, 0, twice)
        self.start(0, 0, twice, against_computer=not rivals)
        self.let_time_pass(5)
        for who in range(rivals + 1):
            self.play(who, 0, twice, moves=who + 1, gives_up=who < finishers)

    @rule(who=browsers, twice=flags)
    def make(self, who, twice):
        self.let_time_pass(11)
        fields = {"kind": "race", "rule": "d1", "name": self.names[who], "once": "1"}
        first, last = self.browsers[who].post("/matches/", fields, twice=twice)
        assert first.url == last.url
        self._made(last.url, self.names[who])

    @rule(who=browsers, age=ages, twice=flags)
    def join(self, who, age, twice):
        race, name = self._race(age), self.names[who]
        may = name in race.runs or race.is_in_lobby(self.now)
        if self._ask(who, race, "join", twice, may, name=name):
            race.runs.setdefault(name)

    @rule(who=browsers, age=ages, twice=flags)
    def leave(self, who, age, twice):
        race = self._race(age)
        if self._ask(who, race, "leave", twice, not race.opens):
            self._take_out(self.names[who], race)

    @rule(who=browsers, age=ages, twice=flags, against_computer=flags)
    def start(self, who, age, twice, against_computer):
        race = self._race(age)
        fits = race.opens or (len(race.runs) == 1) == against_computer
        may = race.may_start(self.names[who], self.now) and fits
        what = "computer" if against_computer else "start"
        if self._ask(who, race, what, twice, may, strength="beginner") and not race.opens:
            race.start(self.now)
            race.has_computer = against_computer

    @rule(who=browsers, age=ages)
    def stay_in_the_lobby(self, who, age):
        race = self._race(age)
        self.browsers[who].post(f"{race.path}here/", {}, htmx=True)
        if race.host == self.names[who] and race.is_in_lobby(self.now):
            race.host_seen = self.now

    @rule(who=browsers, age=ages, twice=flags, moves=st.sampled_from([0, 3, 8]), gives_up=flags)
    def play(self, who, age, twice, moves, gives_up):
        race, name, browser = self._race(age), self.names[who], self.browsers[who]
        run = race.runs.get(name)
        may = name in race.runs and race.state(self.now) == "open" and not (run and run.is_over)
        if not self._ask(who, race, "play", twice, may):
            return
        table = browser.get("/")
        board = Board(table)
        run = race.runs[name] = run or Run(board.game)
        assert board.game == run.game, "There is one attempt."
        assert [node.text() for node in nodes(table, "#rivals .own bdi")] == [name]
        for _ in range(moves):
            home = [move for move in board.legal if ":f" in move]
            if board.status == "playing":
                board = self._act(browser, board, "move", move=min(home or board.legal))
                run.home += bool(home)
        if gives_up and board.status == "playing":
            board = self._act(browser, board, "giveup")
        run.is_over = board.status != "playing"
        race.settle(self.now)

    @rule(who=browsers, age=ages, twice=flags)
    def again(self, who, age, twice):
        race, name = self._race(age), self.names[who]
        run = race.runs.get(name)
        may = name in race.runs and (race.state(self.now) == "closed" or (run and run.is_over))
        if not (reply := self._ask(who, race, "again", twice, may)):
            return
        if race.again not in self.races or race.again.state(self.now) == "closed":
            race.again = self._made(reply.url, name)
            if race.has_computer:
                race.again.start(self.now)
                race.again.has_computer = True
        assert reply.url == race.again.path
        if race.again.is_in_lobby(self.now):
            race.again.runs.setdefault(name)

    @rule(seconds=st.sampled_from([5, 5, 5, 100, 31 * 60, 25 * 3600]))
    def let_time_pass(self, seconds):
        self.now += timedelta(seconds=seconds)

    @rule(who=browsers)
    def sign_in(self, who):
        """Unless both have played one race: which attempt then stays is the matches' own test."""
        if (guest := self.names[who]) == ACCOUNT or any(
            race.runs.get(guest) and race.runs.get(ACCOUNT) for race in self.races
        ):
            return
        fields = dict.fromkeys(["password", "password1", "password2"], PASSWORD)
        path = "/accounts/login/" if User.objects.filter(username=ACCOUNT) else "/accounts/signup/"
        assert self.browsers[who].post(path, {"username": ACCOUNT, **fields})[1].status_code == 302
        self.names[who] = ACCOUNT
        for race in self.races:
            if guest in race.runs and ACCOUNT in race.runs:
                race.runs[ACCOUNT] = race.runs.pop(guest) or race.runs[ACCOUNT]
            race.runs = {ACCOUNT if name == guest else name: r for name, r in race.runs.items()}
            race.host = ACCOUNT if race.host == guest else race.host
            race.settle(self.now)

    @rule()
    def delete_the_account(self):
        if ACCOUNT not in self.names:
            return
        self.browsers[self.names.index(ACCOUNT)].post("/accounts/delete/", {"password": PASSWORD})
        chores = Chores()
        while chores.step():
            pass
        for who, name in enumerate(self.names):
            if name == ACCOUNT:
                self.guests += 1
                self.browsers[who], self.names[who] = Browser(), f"Guest {self.guests}"
                self.browsers[who].get("/")
        for race in [*self.races]:
            self._take_out(ACCOUNT, race)

    @invariant()
    def pages_and_polls_show_the_models_races(self):
        for race in self.races[-2:]:
            homes = {name: run.home if run else 0 for name, run in race.runs.items()}
            page = Page(self.browsers[len(self.races) % 3].get(race.path))
            assert page.state == race.state(self.now)
            if race.opens:  # A lobby that has lapsed lists nobody.
                assert homes == self._people(page.rows, race)
            assert [home for _, home in page.rows] == sorted(dict(page.rows).values())[::-1]
            if page.state != "closed":
                lanes = nodes(self.browsers[0].get(f"{race.path}progress/"), ".lane")
                rows = [
                    (n.attributes["data-entrant"], int(n.attributes["data-home"])) for n in lanes
                ]
                assert homes == self._people(rows, race) == self._people(page.rows, race)

    @invariant()
    def verify_games_is_clean(self):
        assert [*verification.mismatches()] == []

    def _tick(self, tz):
        self.now += timedelta(microseconds=2)
        return self.now

    def _people(self, rows, race):
        assert (COMPUTER in dict(rows)) == race.has_computer
        return {name: home for name, home in rows if name != COMPUTER}

    def _race(self, age):
        if not self.races:
            self.make(0, twice=False)
        return self.races[max(len(self.races) - 1 - age, 0)]

    def _made(self, path, host):
        assert path not in [race.path for race in self.races]
        self.races.append(Race(path, host, self.now, self.now + timedelta(days=1), {host: None}))
        return self.races[-1]

    def _take_out(self, name, race):
        race.runs.pop(name, None)
        race.settle(self.now)
        if not race.runs:
            self.races.remove(race)
            assert self.browsers[0].client.get(race.path).status_code == 404

    def _ask(self, who, race, what, twice, may, **fields):
        """Returns the reply, if the model says that it is allowed."""
        replies = self.browsers[who].post(f"{race.path}{what}/", fields, twice=twice)
        assert {reply.status_code for reply in replies} == {303 if may else 422}, race
        return replies[-1] if may else None

    def _act(self, browser, board, action, **fields):
        fields |= {"version": board.version, "action": action}
        return Board(browser.post(f"/games/{board.game}/actions/", fields, htmx=True)[0])
