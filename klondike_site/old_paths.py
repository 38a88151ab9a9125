"""Lets programs that were written against a release import modules that have moved since.

Our own code uses the new paths. This imports nothing of the site until an old path is asked for.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

REST = "*"

# An old path leads to the very module that it has become. Where a module was split, or a name in it
# has changed, each such name says where it went, and REST gives the module of all the others.
MOVED: dict[str, str | dict[str, str]] = {
    "accounts.preference_views": "accounts.views.settings",
    "game.answers": "game.play.answers",
    "game.assists": "game.play.assists",
    "game.deal_urls": {"urlpatterns": "game.urls:deal_patterns"},
    "game.dealing": "game.play.dealing",
    "game.exporting": "game.history.exporting",
    "game.log": "game.play.log",
    "game.management.spreading": "game.management.parallel",
    "game.merging": "game.history.merging",
    "game.removing": "game.history.removing",
    "game.review": "game.history.review",
    "game.review_urls": {"urlpatterns": "game.urls:review_patterns"},
    "game.rules.words": "game.words.moves",
    "game.solver.appeal": "game.solver.advice.appeal",
    "game.solver.blocked": "game.solver.search.blocked",
    "game.solver.cardsets": "game.solver.search.cardsets",
    "game.solver.compiling": {
        REST: "game.solver.runtime.compiling",
        "spliced": "game.solver.runtime.compiling:inlined",
        "words": "game.solver.runtime.compiling:integer_view",
    },
    "game.solver.dealer": "game.solver.search.dealer",
    "game.solver.foundations": {
        REST: "game.solver.search.foundations",
        "Circle": "game.solver.search.foundations:Group",
    },
    "game.solver.hints": "game.solver.advice.hints",
    "game.solver.layout": {
        REST: "game.solver.search.layout",
        "PASS_TICKS": "game.solver.search.layout:PASS_STRIDE",
    },
    "game.solver.line": "game.solver.search.line",
    "game.solver.lost_table": "game.solver.search.lost_table",
    "game.solver.plain_player": "game.solver.advice.plain_player",
    "game.solver.priorities": "game.solver.search.priorities",
    "game.solver.restarts": "game.solver.search.restarts",
    "game.solver.route": "game.solver.search.route",
    "game.solver.sampling": "game.solver.advice.sampling",
    "game.solver.slots": {
        REST: "game.solver.runtime.slots",
        "Memory": "game.solver.search.memory:Memory",
        "borrow_memory": "game.solver.search.memory:borrow_memory",
    },
    "game.solver.solving": "game.solver.search.solving",
    "game.solver.steps": {
        REST: "game.solver.search.steps",
        "Step": "game.solver.search.steps:SearchStep",
    },
    "game.solver.stock": "game.solver.search.stock",
    "game.stats": "game.history.stats",
    "game.stats_urls": {"urlpatterns": "game.urls:stats_patterns"},
    "game.vegas": "game.play.vegas",
    "game.verification": "game.history.verification",
    "game.views.deals.cards": "game.views.deals.previews",
    "game.views.turns": "klondike_site.sqlite.base",
    "game.winnability": "game.solver.advice.winnability",
    "klondike_site.learn": "game.learn",
    "klondike_site.learn.exercises": "game.learn.exercises",
    "klondike_site.learn.exercises.board": "game.views.learn.exercise_board",
    "klondike_site.learn.exercises.catalogue": "game.learn.exercises.catalogue",
    "klondike_site.learn.exercises.exercise": "game.learn.exercises.exercise",
    "klondike_site.learn.exercises.lesson": "game.learn.exercises.lesson",
    "klondike_site.learn.exercises.lessons": "game.learn.exercises.lessons",
    "klondike_site.learn.exercises.packet_search": "game.learn.exercises.packet_search",
    "klondike_site.learn.exercises.packets": "game.learn.exercises.packets",
    "klondike_site.learn.exercises.tutorial": {
        REST: "game.learn.exercises.tutorial",
        "Step": "game.learn.exercises.tutorial:Instruction",
    },
    "klondike_site.learn.exercises.views": "game.views.learn.exercises",
    "klondike_site.learn.guides": "game.views.learn.guides",
    "klondike_site.learn.odds": "game.learn.odds",
    "klondike_site.learn.odds.figures": "game.learn.odds.figures",
    "klondike_site.learn.odds.measuring": "game.learn.odds.measuring",
    "klondike_site.learn.shifts": "game.learn.shifts",
    "klondike_site.learn.strips": "game.learn.strips",
    "klondike_site.learn.urls": {"urlpatterns": "game.urls:learn_patterns"},
    "klondike_site.learn.views": {
        REST: "game.views.learn.pages",
        "PublicPages": "klondike_site.crawlers:PublicPages",
        "robots": "klondike_site.crawlers:robots",
    },
    "klondike_site.management.commands.measure_odds": "game.management.commands.measure_odds",
}


class _OldPaths(MetaPathFinder, Loader):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(fullname, self) if fullname in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        new = MOVED[module.__name__]
        if isinstance(new, str):
            sys.modules[module.__name__] = import_module(new)
            return
        names: dict[str, Any] = vars(import_module(new[REST])) if REST in new else {}
        vars(module).update({name: names[name] for name in names if not name.startswith("__")})
        vars(module).update({name: resolve_name(new[name]) for name in new if name != REST})


# First, or a moved package's modules would be found in its new folder and loaded a second time.
sys.meta_path.insert(0, _OldPaths())
