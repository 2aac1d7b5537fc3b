"""Relations stated in words. The problems are model-written."""

import re

import pytest

from wordprobs.kernels.setup.structure import Setup
from wordprobs.kernels.sources.outcome import settle
from wordprobs.kernels.sources.relations import propose
from wordprobs.kernels.sources.relations.grammar import SCENES, load_grammar, parse_meaning
from wordprobs.kernels.tables import read_table
from wordprobs.kernels.text import read

SURE = -1.0
NUMBERS = [
    ("Eleven less than six times a number equals the number increased by 34. What is the number?", [9]),
    ("Eight times the difference of a number and 13 gives 72. Find the number.", [22]),
    ("One number exceeds another by 19, and their sum is 203. Find the larger number.", [111]),
    (
        "Find 3 consecutive odd integers if the sum of the first two integers is 37 more than the third.",
        [39, 41, 43],
    ),
    ("The squares of two consecutive positive even integers add up to 884. Find them.", [20, 22]),
    ("I pick a number, treble it and take away 17. The answer is 61. What was my number?", [26]),
    ("Two numbers are in the ratio 2:7. If 9 is added to both, their ratio changes to 1:2. Find the smaller one.", [6]),
    (
        "The digits of a two-digit number total 13. Reversing the digits gives 45 more than the number. Find it.",
        [49],
    ),
    ("Which two-digit number equals 8 times the sum of its digits?", [72]),
    ("Find two numbers whose sum is 46 and whose product is a maximum.", [23, 23]),
    ("Solve 7(x - 3) = 4x + 12", [11]),
    ("Solve the system: 4x + 3y = 31, x - y = -1", [4, 5]),
    ("Evaluate 5a^2 - 2ab when a = 3 and b = -4.", [69]),
    ("What is the negative reciprocal of 5?", [-0.2]),
    ("If 6 is taken from five times a number, the result is the same as adding 10 to triple the number. Find it.", [8]),
    ("Lu doubles a number and adds 19. Mo trebles the number and subtracts 2. They both get the same answer.", [21]),
    ("If I halve a number and then take off 9, I am left with 14. What is my number?", [46]),
    ("A fraction becomes 2/3 when 1 is added to its numerator, and 1/2 when 1 is added to its denominator.", [5 / 9]),
    ("The sum of a number and its reciprocal is 4.25. Find the number less than 1.", [0.25]),
]
BOUNDS = [
    ("The sum of three consecutive odd integers is less than 98. Find the greatest such integers.", [29, 31, 33]),
    ("The sum of two consecutive even numbers is at least 71. Find the smallest possible pair.", [36, 38]),
    ("Four times an integer, decreased by 3, is greater than 41. What is the least such integer?", [12]),
    ("Two more than seven times a whole number is at most 60. What is the greatest value the number can have?", [8]),
]
MARGINS = [
    ("In a vote between two candidates the winner had 57% and a majority of 280. How many votes were cast?", [2000]),
    ("The winner of an election got 55% of the votes and won by 90. How many votes did the loser get?", [405]),
    ("A pupil needs 45% to pass. She scores 200 marks and fails by 25. Find the maximum marks.", [500]),
    ("Ali got 25% and failed by 30 marks. Bea got 50%, which is 20 more than needed. What is the pass mark?", [80]),
    ("In a choir 70% are women. There are 16 more women than men. How many men are there?", [12]),
]
AGES = [
    ("Ines is five times as old as Teo. In 9 years she will be twice as old as Teo. How old is Ines?", [15]),
    ("Mrs. Okoro is 43 and her daughter is 15. When will she be twice as old as her daughter?", [13]),
    ("When Wanda was born her mother was 33. Now her mother is four times as old as Wanda. How old is Wanda?", [11]),
    ("The sum of the ages of 4 cousins born at intervals of 2 years is 56. How old is the youngest?", [11]),
    ("Omar is 7 years my senior, and our ages come to 45. How old am I?", [19]),
    ("Six years since, P was half of Q's age. The ratio of their present ages is 2:3. How old is Q?", [18]),
    ("Mr Oda is 4 times as old as his son. His son is 9. How old was Mr Oda when his son was born?", [27]),
]
THINGS = [
    (
        "Yusuf paid $610 for a kiln. This is $50 less than twice what he paid for a wheel. What did the wheel cost?",
        [330],
    ),
    (
        "A 57 inch rod is cut in 2 pieces. One piece is twice as long as the other. How long is the shorter piece?",
        [19],
    ),
    ("A ferry carried 132 vehicles. There were five times as many cars as vans. How many vans were there?", [22]),
    (
        "Noor got a tent and a stove for $273. The tent cost six times as much as the stove. What did the stove cost?",
        [39],
    ),
    ("Ada has $44 more than Bo. If Ada gives Bo $7, she will have twice as much as Bo. How much does Bo have?", [23]),
    (
        "The ratio of altos to tenors is 7 to 3. There are 16 more altos than tenors. How many altos are there?",
        [28],
    ),
    ("Ivo, Jan and Kit divide a prize of $2,200 in the ratio 2:4:5. How much does Kit receive?", [1000]),
    (
        "A club won 7 more than twice as many matches as it lost. It played 61 matches. How many matches did it lose?",
        [18],
    ),
    (
        "A 45 inch ribbon is cut into 2 pieces. One piece is 4 times the length of the other. What is the length "
        "of the shorter piece?",
        [9],
    ),
    ("A club has 48 members. The number of women is 0.6 of the number of men. Find the number of women.", [18]),
    (
        "Last year a museum had 4,500 visitors, which was 300 more than twice the number it had the year before. "
        "How many visitors did it have the year before?",
        [2100],
    ),
    (
        "The ratio of red to blue beads is 3:5. There are 24 more blue beads than red beads. How many red beads "
        "are there?",
        [36],
    ),
    (
        "If Sam gives Tia 6 cards, they will have the same number of cards. Sam has three times as many cards as "
        "Tia. How many cards does Tia have?",
        [6],
    ),
    (
        "If Ann gives Bo 10 coins, they will have the same number of coins. If Bo gives Ann 10 coins, Ann will "
        "have twice as many coins as Bo. How many coins does Ann have?",
        [70],
    ),
]
SHARES = [
    (
        "At a bakery, one-fourth of the cakes that are ordered are chocolate. If there are 96 cakes ordered, how "
        "many were chocolate cakes?",
        [24],
    ),
    (
        "A stake has 1/5 of its length in clay, 1/2 in sand and the remaining 6 m in air. Find the stake's length.",
        [20],
    ),
    (
        "Lev spent 1/4 of his wages on rent and 2/3 of the remainder on food. He has $90 left. What were his wages?",
        [360],
    ),
    ("In a camp, 35% of the campers are boys. If there are 130 girls, how many campers are in the camp?", [200]),
]
PORTIONS = [
    ("Share £84 in the ratio 3:4.", [36, 48]),
    ("A prize of $560 is split between Ada, Bo and Cy in the ratio 1:2:4. How much more does Cy get than Ada?", [240]),
    ("The ratio of pens to pencils is 5:2. There are 18 more pens than pencils. How many pencils are there?", [12]),
    ("A 40 m rope is cut into 2 parts in the ratio 3:5. How long is the shorter part?", [15]),
    ("Oak, ash and elm trees are in the ratio 3:3:2. If there are 12 oak trees, how many elm trees are there?", [8]),
    ("Kim and Lee share some sweets in the ratio 3:8. Lee gets 40 sweets. How many sweets are there in all?", [55]),
    ("The ratio of adults to children is 3:5. What fraction are children?", [5 / 8]),
    (
        "A vat holds 70 litres of juice and water in the ratio 5:2. "
        "How much water must be added to make the ratio 5:4?",
        [20],
    ),
]
LEVELS = [
    ("A tank is 2/5 full. After 18 liters are added, it is full. What is the capacity of the tank?", [30]),
    ("A jug is 3/4 full. When 200 ml is poured out, it is 1/2 full. How much does the jug hold when full?", [800]),
    ("A 60 gallon barrel is 2/3 full. How many more gallons are needed to fill it?", [20]),
    ("A bus is 3/4 full with 36 passengers. How many passengers can the bus hold?", [48]),
    ("A tank holds 80 litres when full. It is 35% full. How many litres are in the tank?", [28]),
]
MODELS = [
    ("The equation C = 0.4m + 55 gives the cost, C, of driving m miles. Find the cost if Ed drives 210 miles.", [139]),
    ("The formula C = 45h + 70 gives the cost C of hiring a roofer for h hours. How many hours cost $340?", [6]),
    (
        "The height of a flare is given by h(t) = -16t^2 + 144t, where t is in seconds. When does it hit the ground?",
        [9],
    ),
    (
        "The equation h = -5t^2 + 30t + 2 models the height, h, of a ball after t seconds. Find the maximum height.",
        [47],
    ),
    ("If g(x) = 3x^2 - 4x, find g(5).", [55]),
]


def best(text: str) -> Setup:
    return propose(read(text))[0]


def is_sure(text: str) -> bool:
    return any(found.score > SURE and not settle(found).failure for found in propose(read(text)))


@pytest.mark.parametrize(
    ("text", "answers"), NUMBERS + BOUNDS + MARGINS + AGES + THINGS + SHARES + PORTIONS + LEVELS + MODELS
)
def test_the_best_setup_gives_the_answers(text: str, answers: list[int]) -> None:
    outcome = settle(best(text))
    assert not outcome.failure
    assert outcome.answers == pytest.approx(answers)


def test_answers_have_labels_and_units_in_the_order_asked() -> None:
    told = "Pia has 14 more shells than Rex. Together they have 60 shells. "
    asked = best(told + "How many shells does Rex have? How many shells does Pia have?").asked
    assert [answer.label for answer in asked] == ["Rex's shells", "Pia's shells"]
    assert best(THINGS[1][0]).asked[0].unit == "inch"


def test_units_are_converted_to_that_of_the_question() -> None:
    setup = best("A pole is 40 cm longer than a rake. The pole is 2 m long. How many centimeters long is the rake?")
    assert settle(setup).answers == pytest.approx([160])
    assert setup.facts == ["1 meter = 100 centimeter"]


@pytest.mark.parametrize(("text", "form"), [("Solve 4x - 5 >= 23", "at least"), ("Solve 30 - 2x >= 16", "at most")])
def test_a_bound_turns_round_with_a_negative_coefficient(text: str, form: str) -> None:
    setup = best(text)
    assert (setup.asked[0].form, settle(setup).answers) == (form, (7,))


@pytest.mark.parametrize("text", [AGES[0][0], THINGS[0][0], THINGS[3][0], THINGS[4][0]])
def test_other_names_and_larger_numbers_leave_the_equations_alike(text: str) -> None:
    def shape(problem: str) -> str:
        sides = [equation[:2] for equation in best(problem).equations]
        return re.sub(r"Fraction\(.*?\)", "", repr(sides))

    renamed = text
    for old, new in {"Ines": "Marta", "Teo": "Hugo", "Yusuf": "Carl", "Ada": "Zelda", "tent": "canoe"}.items():
        renamed = renamed.replace(old, new)
    assert shape(re.sub(r"\d+", lambda number: str(3 * int(number[0])), renamed)) == shape(text)


@pytest.mark.parametrize("text", [AGES[0][0], THINGS[2][0], THINGS[5][0], THINGS[7][0]])
def test_a_problem_is_sure_only_while_it_has_all_its_sentences(text: str) -> None:
    sentences = re.split(r"(?<=\.) ", text)
    assert is_sure(text)
    for dropped in range(len(sentences) - 1):
        assert not is_sure(" ".join(sentences[:dropped] + sentences[dropped + 1 :]))


def test_a_strict_bound_on_any_number_is_called_a_boundary() -> None:
    setup = best("Solve 4x - 5 > 23")
    assert settle(setup).answers == (7,) and setup.asked[0].form == "more than"


@pytest.mark.parametrize(
    "text",
    [
        "Ed is 8 years older than Flo. The sum of their ages is 30. How many figs does each have?",
        "One number is 5 times another. Their sum is 72. How old is Gus now?",
        "The digits of a two-digit number add up to 12. Find the number.",
    ],
)
def test_what_the_text_does_not_tell_scores_far_below_sure(text: str) -> None:
    assert all(found.score < -2.5 or settle(found).failure for found in propose(read(text)))


@pytest.mark.parametrize("question", ["How many stamps does Olga have?", "Find their ages.", "How long is each rope?"])
def test_a_question_about_something_else_is_not_sure(question: str) -> None:
    assert not is_sure("Pia has 14 more shells than Rex. Together they have 60 shells. " + question)


@pytest.mark.parametrize(
    "text",
    [
        "Nothing to count here.",
        "A bus goes 40 mph, twice as fast as a tractor. How far does the tractor go in 3 hours?",
        "Gus has $3.10 in dimes and nickels, with 4 more dimes than nickels. How many dimes has he?",
        "twice the sum of 2 and " * 60,
    ],
)
def test_other_kinds_of_text_get_nothing(text: str) -> None:
    assert propose(read(text)) == []


@pytest.mark.parametrize("text", ["x = = 3", "1/0 of the rest is 5. How many?", "y = 1/0 for a cost of 3", "ratio 0:0"])
def test_broken_mathematics_is_never_sure(text: str) -> None:
    assert not is_sure(text)


def test_every_rule_names_categories_that_exist_and_parts_that_it_has() -> None:
    files = {name for names in SCENES.values() for name in names}
    rows = [row for name in files for row in read_table(f"relations/{name}.txt", 4)]
    categories, meaningful = {row[0] for row in rows}, {row[0] for row in rows if row[2]}
    for category, pattern, meaning, _ in rows:
        named = [element.removesuffix("?") for element in pattern.split() if element[0].isupper()]
        assert categories.issuperset(named), (category, pattern)
        parts = sum(element in meaningful for element in named)
        assert all(int(place) <= parts for place in re.findall(r"\$(\d)", meaning)), (category, pattern)
        assert meaning or category not in meaningful, (category, pattern)
    assert all(load_grammar(scene).rules for scene in SCENES)


def test_a_meaning_is_a_tree_of_operators_and_parts() -> None:
    assert parse_meaning("(equal $1 (raise $2 1/2))") == ("equal", 0, ("raise", 1, "1/2"))
