from django.urls import include, path

from leaderboard.matches.challenges.views import ask_rematch
from leaderboard.matches.views import index, match

match_patterns = [
    path("", match.show_match, name="match"),
    path("join/", match.join, name="join_match"),
    path("start/", match.start, name="start_match"),
    path("play/", match.play, name="play_match"),
    path("rematch/", ask_rematch, name="rematch"),
    path("replays/<int:entrant_id>/<int:number>/", match.show_replay, name="match_replay"),
]

urlpatterns = [
    path("matches/", index.matches, name="matches"),
    path("matches/new/", index.challenge_from_game, name="new_challenge"),
    path("matches/<slug:code>/", include(match_patterns)),
]
