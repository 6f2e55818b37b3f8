"""The planner's rules for its picks, on made-up options."""

from craps_web.engine.house import CASINO_RULES
from craps_web.lab.advice import Advice
from craps_web.lab.candidates import Candidate
from craps_web.lab.options import Option
from craps_web.lab.picks import choose_picks
from craps_web.lab.plan import Plan
from craps_web.lab.screening import TripChances

ROLLS = 400
GOAL = 30_000


def for_goal(key, success, risk, rolls=ROLLS, cost=2_000, bad=-50_000):
    chances = TripChances([1 - success - risk, risk, 0, success], 0, cost, bad, 0, 0, rolls, rolls)
    return Option(Candidate(key, None, "Its own catch."), 1_500, chances, GOAL)


def for_no_goal(key, good, risk, cost=2_000):
    chances = TripChances([1 - risk, risk, 0, 0], 0, cost, -100 * good, 0, 100 * good, ROLLS, ROLLS)
    return Option(Candidate(key, None, ""), 1_500, chances, None)


def advice_for(*options):
    plan = Plan(CASINO_RULES, rolls=ROLLS, win_goal=options[0].goal)
    picks = choose_picks(list(options), ROLLS)
    return Advice(plan, 100, picks, picks, list(options), {})


def picked(*options):
    advice = advice_for(*options)
    return {advice.label(pick): pick.candidate.key for pick in advice.picks}


def test_the_pick_in_between_lies_furthest_above_the_line_between_the_others():
    assert picked(
        for_goal("mild", 0.2, 0),
        for_goal("knee", 0.5, 0.01),
        for_goal("beaten", 0.45, 0.02),
        for_goal("below", 0.6, 0.1),
        for_goal("bold", 0.8, 0.2),
    ) == {"Safest": "mild", "In between": "knee", "Best chance": "bold"}


def test_one_pick_lasts_most_of_the_time_if_any_option_does():
    brief = for_goal("brief", 0.5, 0.1, rolls=150), for_goal("bold", 0.8, 0.2, rolls=10)
    assert picked(*brief) == {"Safest": "brief", "Best chance": "bold"}
    assert picked(*brief, for_goal("long", 0.2, 0.11), for_goal("longer odds", 0.1, 0.11)) == {
        "Longest play": "long",
        "Safest": "brief",
        "Best chance": "bold",
    }


def test_an_option_that_almost_never_reaches_the_goal_is_picked_only_if_nothing_else_lasts():
    hopeless, bold = for_goal("hopeless", 0.001, 0), for_goal("bold", 0.5, 0.5, rolls=10)
    assert picked(hopeless, for_goal("real", 0.1, 0.05), bold) == {
        "Safest": "real",
        "Best chance": "bold",
    }
    assert picked(hopeless, for_goal("long shot", 0.03, 0.3), bold)["Longest play"] == "long shot"
    advice = advice_for(hopeless, bold)
    assert advice.catch(advice.picks[0]) == "It almost never reaches your goal. Its own catch."


def test_only_an_exact_mean_result_is_shown_to_the_cent():
    sampled = for_goal("flat", 0.2, 0, cost=4_941)._replace(is_exact=False)
    results = map(advice_for(sampled).result_text, (sampled, sampled._replace(is_exact=True)))
    assert list(results) == ["−$49", "−$49.41"]


def test_picks_that_are_nearly_the_same_become_one():
    options = for_goal("a", 0.78, 0.18), for_goal("b", 0.79, 0.19), for_goal("c", 0.8, 0.2)
    assert picked(*options) == {"Best chance": "c"}
    assert picked(for_no_goal("a", 400, 0.6), for_no_goal("b", 430, 0.62)) == {"Safest": "a"}
    assert picked(options[0]) == {"Safest and best chance": "a"}


def test_of_the_options_that_never_run_short_the_safest_loses_least_when_it_misses():
    chase = for_goal("chase", 0.98, 0, cost=17_000, bad=GOAL)
    advice = advice_for(for_goal("flat", 0.2, 0), chase)
    assert [pick.candidate.key for pick in advice.picks] == ["flat", "chase"]
    assert "A miss is rare, but it loses about $23,000" in advice.catch(advice.picks[1])


def test_with_no_goal_a_good_night_is_weighed_against_running_short():
    assert picked(
        for_no_goal("mild", 240, 0),
        for_no_goal("as safe but wilder", 400, 0),
        for_no_goal("knee", 800, 0.02),
        for_no_goal("bold", 1_300, 0.25),
        for_no_goal("reckless", 5_000, 0.8),
    ) == {"Safest": "mild", "In between": "knee", "Biggest wins": "bold"}


def test_with_no_goal_the_cheaper_of_two_close_options_is_picked_unless_it_is_beaten():
    mild, costly = for_no_goal("mild", 240, 0), for_no_goal("costly", 1_300, 0.25, cost=9_000)
    assert picked(mild, costly, for_no_goal("close", 1_250, 0.25))["Biggest wins"] == "close"
    assert picked(mild, costly, for_no_goal("far", 1_100, 0.25))["Biggest wins"] == "costly"
    assert picked(mild, costly, for_no_goal("beaten", 1_250, 0.265))["Biggest wins"] == "costly"


def test_dont_pass_is_picked_over_the_pass_line_only_if_it_is_clearly_cheaper():
    line = for_no_goal("pass", 240, 0, cost=2_529)
    for cost, expected in ((2_439, "pass"), (2_000, "dont-pass")):
        assert set(picked(line, for_no_goal("dont-pass", 240, 0, cost)).values()) == {expected}
