import math
from collections import Counter

import pytest

from wordprobs.kernels.io.labelled import Problem
from wordprobs.kernels.learn.answers_only import derivations_reaching
from wordprobs.kernels.learn.examples import prepare
from wordprobs.kernels.learn.induction import alignments, induce
from wordprobs.kernels.learn.labels import Unusable
from wordprobs.kernels.learn.networks import Settings
from wordprobs.kernels.model.templates import compile_inventory, template_equations

NEEDS = Settings().needs()._replace(writer=True)


def example(text, answers, *equations, **label):
    return prepare(Problem("1", text, answers, list(equations), **label), NEEDS)


def templates_of(*examples, merge=True):
    matches = induce(Counter(one.form for one in examples), 1, merge=merge)
    return [matches[one.form].template for one in examples]


def worked_out(one):
    items, (groups, members) = one.values.tolist(), one.written.program
    for group, (operator, _) in enumerate(groups[:-1]):
        own = [(items[item], sign) for owner, item, sign in members.tolist() if owner == group]
        items.append(math.prod(x**sign for x, sign in own) if operator else sum(x * sign for x, sign in own))
    return items[-1]


def test_labels_with_the_same_solution_are_one_template():
    text = "After 5 left there were 3. How many were there?"
    same = [example(text, [8], equation) for equation in ("x = 5 + 3", "x - 5 = 3", "3 = x - 5")]
    assert len(set(templates_of(*same))) == 1
    assert len(set(templates_of(*same, merge=False))) == 3
    assert len(set(templates_of(same[0], example(text, [2], "x = 5 - 3")))) == 2


def test_merging_renames_unknowns_and_reorders_equations():
    text = "30 seats at $4 or $9 made $170. How many of each?"
    first = example(text, [20, 10], "a + b = 30", "4*a + 9*b = 170")
    second = example(text, [20, 10], "170 = q*9 + p*4", "q = 30 - p")
    matches = induce(Counter([first.form, second.form]), 1)
    assert matches[first.form].template == matches[second.form].template
    ways = [alignments(matches[one.form], one.filled, one.values[:-2]) for one in (first, second)]
    assert ways[0] == ways[1] and len(ways[0]) == 1


@pytest.mark.parametrize(
    ("text", "answers", "equations", "slots"),
    [
        ("What is 35% of 80?", [28], ["x = 0.01*35*80"], [0.35, 80]),
        ("A rent of $400 rose by 15%. What is it now?", [460], ["x = 400*1.15"], [400, 0.15]),
        ("Two thirds of a number is 18. Find it.", [27], ["2*x/3 = 18"], [2 / 3, 18]),
        ("9 coins, dimes and nickels, make $0.70. How many?", [5, 4], ["d+n=9", "10*d+5*n=70"], [9, 0.1, 0.05, 0.7]),
    ],
)
def test_a_labels_numbers_are_found_however_it_spells_them(text, answers, equations, slots):
    one = example(text, answers, *equations)
    assert one.values[one.filled].tolist() == pytest.approx(slots)


def test_steps_formulas_and_equations_all_give_programs():
    text = "Ida buys 4 packs of 6 buns and eats 5. How many are left?"
    labels = [
        example(text, [19], steps=["4*6=24", "24-5=19"]),
        example(text, [19], formula="subtract(multiply(4, 6), 5)"),
        example(text, [19], "x + 5 = 4*6"),
    ]
    assert [(len(one.written.program.groups) - 1, worked_out(one)) for one in labels] == [(2, 19)] * 3


@pytest.mark.parametrize(
    ("equation", "cause"),
    [("x = 4 + 7", "does not give the answer"), ("x + y = 24", "no single solution"), ("x < 24", "not a system")],
)
def test_a_bad_label_is_refused_with_its_cause(equation, cause):
    with pytest.raises(Unusable, match=cause):
        example("Ida buys 4 packs of 6 buns. How many buns?", [24], equation)


def test_templates_come_back_whole_from_their_arrays():
    (template,) = templates_of(example("3 and 40 and 7. Find it.", [-3.5], "-x/2 + 3^2 = 40/4 + 7 - 6.25"))
    assert template_equations(compile_inventory([template], lambda key: -1), 0) == template.equations


def test_the_guard_drops_a_derivation_that_is_right_by_luck():
    text = "Ida buys 3 packs of 6 buns and eats 9. How many are left?"
    right, lucky = templates_of(example(text, [9], "x = 3*6 - 9"), example(text, [9], "x = 3 + 6"))
    inventory = compile_inventory([right, lucky], lambda key: -1)
    found = {guard: set(derivations_reaching(example(text, [9]), inventory, guard)[:, 0]) for guard in (False, True)}
    assert found == {False: {0, 1}, True: {0}}


def test_the_guard_lets_the_commonest_template_leave_out_one_number_but_not_two():
    text = "Ida has 3 buns and 9 figs, and buys 6 buns. How many buns has she?"
    right, lucky = templates_of(example(text, [9], "x = 3 + 6"), example(text, [9], "x = 3*6 - 9"))
    inventory = compile_inventory([right, lucky], lambda key: -1)
    assert 0 in derivations_reaching(example(text, [9]), inventory, True)[:, 0]
    crowded = example("Ida has 3 buns, 50 figs and 70 nuts, and buys 6 buns. How many buns has she?", [9])
    assert derivations_reaching(crowded, inventory, True) is None
