import random
from itertools import islice, pairwise, product

from combat.grid.board import STEPS, Board, Body
from combat.grid.masks import bit
from combat.grid.measure import distance
from combat.grid.notation import cell_name
from combat.grid.paths import Crowd, charge_line, path_near, path_to, reachable
from combat.grid.sight import sees
from tests.combat.grid.scenery import LARGEST, at, board, random_boards, scatter, squares, stands

FIELD = Board.empty(10, 10)


def names(path):
    return " ".join(cell_name(step.at) for step in path)


def touches(body, others):
    return any(set(body.cells) & set(other.cells) for other in others)


def may_step(plan, size, crowd, start, end):
    corners = [Body((start[0], end[1]), size), Body((end[0], start[1]), size)]
    return (
        max(abs(start[0] - end[0]), abs(start[1] - end[1])) == 1
        and stands(plan, Body(end, size))
        and not touches(Body(end, size), crowd.blocking)
        and any(stands(plan, corner) for corner in corners)
    )


def step_price(start, end, parity):
    return (1 + parity, 1 - parity) if start[0] != end[0] and start[1] != end[1] else (1, parity)


def slow_costs(plan, body, crowd, parity):
    """Relax every square and parity until nothing improves, paying 1, 2, 1, 2 as the rule is written."""
    best, waiting = {(body.at, parity): 0}, [(body.at, parity)]
    for start, odd in waiting:
        for end in product(range(start[0] - 1, start[0] + 2), range(start[1] - 1, start[1] + 2)):
            price, after = step_price(start, end, odd)
            cost = best[start, odd] + price
            if cost < best.get((end, after), 10**6) and may_step(plan, body.size, crowd, start, end):
                best[end, after] = cost
                waiting.append((end, after))
    dearest_first = sorted(best.items(), key=lambda item: -item[1])
    return {
        cell: cost for (cell, _), cost in dearest_first if not touches(Body(cell, body.size), crowd.passable)
    }


def situations():
    for chance, plan in random_boards(90):
        bodies = scatter(chance, plan, chance.choices([1, 1, 1, 2, 3], k=5))
        if len(bodies) > 1:
            yield chance, plan, bodies[0], Crowd(bodies[1:3], bodies[3:]), chance.randint(0, 1)


def assert_walkable(plan, body, crowd, parity, path):
    assert path[0] == (body.at, 0, parity)
    for before, after in pairwise(path):
        assert may_step(plan, body.size, crowd, before.at, after.at)
        assert (after.cost - before.cost, after.parity) == step_price(before.at, after.at, before.parity)


def test_every_path_is_walkable_and_the_cheapest():
    for chance, plan, body, crowd, parity in situations():
        costs = slow_costs(plan, body, crowd, parity)
        for goal in squares(plan):
            path = path_to(plan, body, goal, crowd, parity)
            assert (path and (path[-1].at, path[-1].cost)) == ((goal, costs[goal]) if goal in costs else None)
            if path:
                assert_walkable(plan, body, crowd, parity, path)
        budget = chance.randint(0, 8)
        assert reachable(plan, body, budget, crowd, parity) == {
            cell for cell in costs if costs[cell] <= budget
        }


def test_closing_in_is_the_cheapest_way_into_reach():
    for _chance, plan, body, crowd, parity in situations():
        costs, target = slow_costs(plan, body, crowd, parity), crowd.blocking[0]
        for reach in (1, 2, 5):
            places = (Body(cell, body.size) for cell in costs)
            near = {one.at for one in places if distance(one, target) <= reach and sees(plan, one, target)}
            path = path_near(plan, body, target, reach, crowd, parity)
            assert bool(path) == bool(near)
            if path:
                assert path[-1].at in near
                assert path[-1].cost == min(costs[cell] for cell in near)
                assert_walkable(plan, body, crowd, parity, path)


def test_a_charge_is_walkable_never_turns_back_and_ends_in_reach():
    charges = 0
    for _chance, plan, body, crowd, parity in situations():
        target = crowd.blocking[0]
        if path := charge_line(plan, body, target, 1, crowd, parity):
            charges += 1
            assert_walkable(plan, body, Crowd([*crowd.blocking, *crowd.passable]), parity, path)
            assert distance(Body(path[-1].at, body.size), target) == 1
            assert len(path) - 1 == max(abs(a - b) for a, b in zip(body.at, path[-1].at, strict=True))
    assert charges > 20


def test_a_move_can_be_continued_on_the_dear_diagonal():
    first = path_to(FIELD, at("A1"), at("D4").at)
    assert [step.cost for step in first] == [0, 1, 3, 4]
    assert path_to(FIELD, at("D4"), at("E5").at, parity=first[-1].parity)[-1].cost == 2


def test_nobody_squeezes_between_diagonal_walls_or_cover():
    for text in (".# #.", ".C #.", ".C O."):
        assert path_to(board(text), at("A1"), at("B2").at) is None


def test_an_ally_can_be_passed_but_not_stood_on_and_an_enemy_neither():
    corridor = board("...")
    assert names(path_to(corridor, at("A1"), (2, 0), Crowd(passable=[at("B1")]))) == "A1 B1 C1"
    assert path_to(corridor, at("A1"), (1, 0), Crowd(passable=[at("B1")])) is None
    assert path_to(corridor, at("A1"), (2, 0), Crowd(blocking=[at("B1")])) is None


def test_an_ogre_needs_a_wide_door():
    assert path_to(board("..#.. ..... ..#.."), at("A1", 2), (3, 0)) is None
    assert path_to(board("..#.. ..... ....."), at("A1", 2), (3, 0))[-1].cost == 4


def test_a_path_keeps_to_the_straight_line():
    assert names(path_to(FIELD, at("A1"), at("G3").at)) == "A1 B1 C2 D2 E2 F3 G3"


def test_the_largest_map_does_not_wrap_round():
    assert path_to(LARGEST, at("AZ1"), at("A2").at)[-1].cost == 51
    assert path_to(LARGEST, at("A1"), at("AZ52").at)[-1].cost == 76
    assert path_to(LARGEST, at("A1"), (52, 0)) is None


def test_somebody_walled_over_can_step_out():
    assert names(path_to(board("#.."), at("A1"), (2, 0))) == "A1 B1 C1"


def test_a_spear_does_not_reach_through_a_wall():
    assert names(path_near(board(".#. .#. ..."), at("A1"), at("C1"), reach=2)) == "A1 A2 B3 C3"


def test_a_charge_stops_at_reach():
    assert names(charge_line(FIELD, at("A2"), at("F2"))) == "A2 B2 C2 D2 E2"
    assert names(charge_line(FIELD, at("A2"), at("F2"), reach=2)) == "A2 B2 C2 D2"
    assert names(charge_line(FIELD, at("E2"), at("F2"))) == "E2"


def test_a_charge_goes_round_nothing():
    assert charge_line(board("....... .C..... ......."), at("A2"), at("G2")) is None
    assert charge_line(FIELD, at("A2"), at("G2"), crowd=Crowd(passable=[at("B2")])) is None


def test_of_the_paths_of_one_cost_none_provokes_fewer():
    """Checked against every walk that costs no more, on small open maps."""
    plan = board("...... " * 5)
    for seed in range(60):
        chance = random.Random(seed)
        body, goal, *enemies = scatter(chance, plan, [1] * 5)
        parity = seed % 2

        def threats(cell, enemies=enemies):
            return frozenset(n for n, enemy in enumerate(enemies) if distance(Body(cell), enemy) == 1)

        cheapest = path_to(plan, body, goal.at, Crowd(enemies), parity)
        if cheapest is None:
            continue
        room = set(squares(plan)) - {enemy.at for enemy in enemies}
        walks, seen = [(body.at, parity, frozenset())], set()
        while walks:
            (x, y), halves, provoked = walk = walks.pop()
            if (x, y) in room and halves // 2 <= cheapest[-1].cost and walk not in seen:
                seen.add(walk)
                provoked |= threats((x, y))
                walks += [((x + a, y + b), halves + 2 + abs(a * b), provoked) for a, b in STEPS]
        path = path_to(plan, body, goal.at, Crowd(enemies), parity, threats)
        assert path[-1].cost == cheapest[-1].cost
        fewest = min(len(provoked) for cell, _halves, provoked in seen if cell == goal.at)
        assert len({enemy for step in path[:-1] for enemy in threats(step.at)}) == fewest


def test_a_charge_takes_the_line_that_provokes_least():
    for threatened in ("B1", "B2"):
        cell = at(threatened).at
        run = charge_line(
            FIELD, at("A1"), at("D3"), threats=lambda here, cell=cell: frozenset([1] if here == cell else [])
        )
        assert (run[-1].at, cell in [step.at for step in run]) == (at("C2").at, False)


def slow_difficult_costs(plan, body, crowd, parity, difficult):
    """As `slow_costs`. A step onto difficult ground is 2 m, or 3 m diagonally, whatever the parity."""
    best, waiting = {(body.at, parity): 0}, [(body.at, parity)]
    for start, odd in waiting:
        for end in ((start[0] + x, start[1] + y) for x, y in STEPS):
            price, after = step_price(start, end, odd)
            if not difficult.isdisjoint(Body(end, body.size).cells):
                price, after = 2 + (start[0] != end[0] and start[1] != end[1]), odd
            cost = best[start, odd] + price
            if cost < best.get((end, after), 10**6) and may_step(plan, body.size, crowd, start, end):
                best[end, after] = cost
                waiting.append((end, after))
    dearest_first = sorted(best.items(), key=lambda item: -item[1])
    return {
        cell: cost for (cell, _), cost in dearest_first if not touches(Body(cell, body.size), crowd.passable)
    }


def test_difficult_ground_costs_double():
    for chance, plan, body, plain, parity in islice(situations(), 40):
        difficult = {cell for cell in squares(plan) if chance.random() < 0.4}
        crowd = plain._replace(difficult=sum(map(bit, difficult)))
        costs = slow_difficult_costs(plan, body, crowd, parity, difficult)
        for goal in chance.sample(squares(plan), 9):
            path = path_to(plan, body, goal, crowd, parity)
            assert (path and path[-1].cost) == costs.get(goal)
        budget = chance.randint(0, 8)
        assert reachable(plan, body, budget, crowd, parity) == {c for c in costs if costs[c] <= budget}
