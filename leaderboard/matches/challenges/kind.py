from leaderboard.matches import kinds
from leaderboard.matches.challenges import sending
from leaderboard.matches.models import Match


class Challenge(kinds.Kind):
    key = sending.KEY
    label = "Challenge"
    index_template = "matches/challenges/_start.html"

    def make(self, wish: kinds.Wish) -> Match:
        return sending.send(wish)

    def title(self, match: Match) -> str:
        senders = match.entrants.present().filter(player__hosted_matches=match)
        if not (sender := senders.first()):
            return "A challenge"
        return f"A challenge from {sender.name}{' (guest)' if sender.is_guest else ''}"


kinds.register(Challenge())
