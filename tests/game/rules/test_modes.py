from dataclasses import replace

import pytest

from game.rules import DEFAULT_RULE, DRAW, REDEAL, IllegalMove, arrange, replay


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        *(("draw", draw, "draws 1 or 3 cards") for draw in (2, 4, 0, -1, 3.0, "3", None)),
        *(("passes", passes, "1 or more passes") for passes in (0, -1, 2.5, "3")),
        *(("scorings", kinds, "one or more scorings") for kinds in ((), ("golf",), "vegas")),
    ],
)
def test_a_rule_that_cannot_be_played_is_refused(field, value, message):
    with pytest.raises(ValueError, match=message):
        replace(DEFAULT_RULE, **{field: value})


@pytest.mark.parametrize("passes", [1, 2, 4, 9])
def test_any_number_of_passes_can_be_played(passes):
    start = arrange(replace(DEFAULT_RULE, passes=passes), [], waste="KS")
    last_pass = replay(start, [REDEAL, DRAW] * (passes - 1))
    with pytest.raises(IllegalMove, match="No passes left"):
        replay(last_pass, [REDEAL])
