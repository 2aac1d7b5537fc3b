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


def dock_fees(count, seed):
    """Another convention, whose rows have equations."""
    random, problems = Random(seed), []
    for k in range(count):
        beam, draught, berth = random.randint(11, 19), random.randint(6, 9), random.randint(20, 60)
        name = random.choice(NAMES)
        text = f"{name} moors a barge of beam {beam} and draught {draught} at berth {berth}. What is the toll?"
        problems.append(Problem(f"d{k}", text, [beam * draught - berth], [f"x = {beam}*{draught} - {berth}"]))
    return problems


def _packs(random):
    packs, each, lost = random.randint(3, 9), random.randint(11, 24), random.randint(25, 30)
    name, thing = random.choice(NAMES), random.choice(THINGS)
    text = f"{name} bought {packs} packs of {each} {thing} and lost {lost}. How many {thing} are left?"
    setup = f"{thing}_bought = {packs} * {each}\n{thing}_left = {thing}_bought - {lost}\n? {thing}_left"
    return text, [packs * each - lost], setup


def _seats(random):
    text, answers, equations = _tickets(random)
    setup = "\n".join(equations).replace("a", "bench_X").replace("*b ", "*cabin_X ").replace("+ b ", "+ cabin_X ")
    return text, answers, setup.replace("X", "seats") + "\n? bench_seats, cabin_seats"


def _vans(random):
    seats, vans = random.randint(5, 9), random.randint(3, 9)
    people = seats * vans + random.randint(1, 4)
    text = f"A van takes {seats} hikers. How many vans are needed for {people} hikers?"
    return text, [vans + 1], f"vans = ceil({people}/{seats})\n? vans"


def _fortnights(random):
    each, count = random.randint(15, 40), random.randint(3, 9)
    text = f"A hen house uses {each} scoops of grain daily. How many scoops are used in {count} fortnights?"
    return text, [each * count * 14], f"days [day] = {count} * 14\nscoops = {each} * days\n? scoops"


def _savings(random):
    start, each, weeks = random.randint(31, 60), random.randint(7, 15), random.randint(4, 9)
    goal = start + each * weeks - 3
    text = f"A club has ${start} and adds ${each} at each meeting. How many meetings until it has at least ${goal}?"
    return text, [weeks], f"{start} + {each} * meetings [whole] >= {goal}\n? meetings"


def with_setups(count, seed):
    """Named steps; two unknowns; rounding; a constant that the text lacks; and an inequality."""
    random, kinds = Random(seed), [_packs, _seats, _vans, _fortnights, _savings]
    told = (kinds[k % 5](random) for k in range(count))
    return [Problem(f"s{seed}-{k}", text, answers, setup=setup) for k, (text, answers, setup) in enumerate(told)]


def bills(count, seed, is_above=True):
    """A fee, and a charge for each unit past an allowance."""
    random, problems = Random(seed), []
    for k in range(count):
        fee, allowance, rate = random.randint(20, 40), random.randint(50, 90), random.randint(3, 9)
        used = allowance + random.randint(2, 6) * (1 if is_above else -1)
        text = (
            f"A locker plan has a fee of {fee} tokens and an allowance of {allowance} visits. Further visits are "
            f"{rate} tokens each. What is the bill for {used} visits?"
        )
        setup = f"further_visits = {used} - {allowance}\nbill = {fee} + {rate} * further_visits\n? bill"
        problems.append(Problem(f"b{k}", text, [fee + rate * max(used - allowance, 0)], setup=setup))
    return problems
