"""Model-written problems of a few kinds, with fresh numbers and nouns each time."""

from random import Random

from wordprobs.kernels.io.labelled import Problem

NAMES = ["Ida", "Omar", "Lena", "Ravi", "Noor", "Hugo"]
THINGS = ["plums", "badges", "shells", "stamps", "acorns"]


def _tickets(random):
    low, high, x, y = random.randint(3, 6), random.randint(7, 12), random.randint(13, 40), random.randint(41, 90)
    text = (
        f"A ferry took {x + y} fares. A bench seat costs ${low} and a cabin seat costs ${high}. "
        f"The takings were ${low * x + high * y}. How many seats of each kind were sold?"
    )
    return text, [x, y], [f"a + b = {x + y}", f"{low}*a + {high}*b = {low * x + high * y}"]


def _sum_and_gap(random):
    x, y = random.randint(40, 90), random.randint(5, 30)
    text = f"Two numbers add up to {x + y} and lie {x - y} apart. Find the numbers."
    return text, [x, y], [f"a + b = {x + y}", f"a - b = {x - y}"]


def _loss(random):
    had, lost, name, thing = random.randint(30, 90), random.randint(3, 14), random.choice(NAMES), random.choice(THINGS)
    text = f"{name} had {had} {thing} and dropped {lost} on the way home. How many {thing} are left?"
    return text, [had - lost], [f"x = {had} - {lost}"]


def _trays(random):
    trays, each, thing = random.randint(3, 9), random.randint(11, 24), random.choice(THINGS)
    text = f"There are {trays} trays with {each} {thing} on each tray. How many {thing} are there in all?"
    return text, [trays * each], [f"x = {trays} * {each}"]


def ordinary(count, seed):
    random, kinds = Random(seed), [_tickets, _sum_and_gap, _loss, _trays]
    return [Problem(f"p{seed}-{k}", *kinds[k % 4](random), kind=kinds[k % 4].__name__[1:]) for k in range(count)]


def fence_posts(count, seed):
    """A kind that takes a step which the text never states: both ends get a post."""
    random, problems = Random(seed), []
    for k in range(count):
        gap, spans, sides = random.randint(3, 9), random.randint(10, 40), random.randint(3, 6)
        name, post = random.choice(NAMES), random.choice(["post", "stake", "lamp", "flag"])
        text = random.choice(
            [
                f"{name} lines {sides} paths with {post}s. Each path is {gap * spans} metres long and has a {post} "
                f"every {gap} metres, from end to end. How many {post}s are needed?",
                f"A {post} stands every {gap} metres from end to end of a path {gap * spans} metres long. "
                f"How many {post}s does {name} need for {sides} such paths?",
            ]
        )
        problems.append(Problem(f"f{k}", text, [sides * (spans + 1)], [f"x = {sides}*({gap * spans}/{gap} + 1)"]))
    return problems


def crate_tallies(count, seed):
    """A trade's own convention, which only examples can teach."""
    random, problems = Random(seed), []
    for k in range(count):
        girth, tare, grade = random.randint(20, 60), random.randint(3, 9), random.randint(11, 19)
        name = random.choice(NAMES)
        text = random.choice(
            [
                f"{name} measures a bale with girth {girth}, tare {tare} and grade {grade}. What is its tally?",
                f"A bale of grade {grade} has a girth of {girth} and a tare of {tare}. Find the tally of the bale.",
            ]
        )
        problems.append(Problem(f"t{k}", text, [(girth - tare) * grade]))
    return problems
