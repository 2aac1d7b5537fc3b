"""A bottom-up chart parser that keeps a few readings of each span and skips tokens at a cost.

The rules' patterns form a trie over symbols. An *edge* is a walk part of the way down the trie, an *item* is a token or
a finished rule, and a *path* is a row of top-level items with skipped tokens between them. Each has a signature that
depends on its meaning alone, so readings that differ only in how they were parsed take one place.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import inner_kernel, kernel

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

SILENT = 0  # the meaning of a rule that only groups words
PASS = 1  # the meaning of a rule that hands on its one meaningful part
READINGS = 2  # kept for each span and symbol
MARGIN = 1.5  # how much dearer than the best reading of its span another may be
MOST_SKIPPED = 2  # tokens inside one rule
ROWS_A_TOKEN = 200  # items, and edges; a text that needs more is parsed as far as they last
SKIPPING = 1.35  # a rule that would then have cost this much may skip no token
DEAREST = 2.6  # no rule is followed once it and its parts have cost this much

# Columns of the tables. Items and edges share a layout: an edge's LABEL is its trie node and an item's is its symbol.
LABEL, START, STOP, BACK, PART, SIGNATURE, NEXT, SKIPPED = range(8)
LAST = SKIPPED
# An edge's BACK is the edge that it extends and its PART the item that it took. An item is the edge BACK finished
# by the item LAST, and its PART is its rule, -1 for a token. NEXT chains the rows that compete.
RULE_SYMBOL, RULE_MEANING = range(2)


@inner_kernel
def _mix(signature: int, part: int) -> int:
    if signature == 0 or part == 0:  # so that a part keeps its signature however many rules hand it on
        return signature + part
    return (signature * 1_000_003 + part * 8191 + (signature >> 7)) % 2_147_483_629 + 1


@inner_kernel
def _place_edge(edges: Integers, costs: Floats, latest: int, count: int, cost: float) -> int:
    """Where edges[count] should go among its rivals, chained from `latest`: a new row, a dearer one's row, or -1."""
    rivals, worst = 0, -1
    while latest >= 0:
        if edges[latest, START] == edges[count, START]:
            if edges[latest, SIGNATURE] == edges[count, SIGNATURE]:
                return latest if cost < costs[latest] else -1
            if cost > costs[latest] + MARGIN:
                return -1
            rivals += 1
            if worst < 0 or costs[latest] > costs[worst]:
                worst = latest
        latest = edges[latest, NEXT]
    if rivals < READINGS:
        return count
    return worst if cost < costs[worst] else -1


@inner_kernel
def _add_edge(edges: Integers, costs: Floats, latest: Integers, first: int, count: int, cost: float) -> int:
    """Keeps edges[count] if it is among the best that end here, which are the rows from `first`. Returns the count."""
    node = edges[count, LABEL]
    rival = latest[node] if latest[node] >= first else -1
    row = _place_edge(edges, costs, rival, count, cost)
    if row < 0:
        return count
    costs[row] = cost
    if row == count:
        edges[row, NEXT] = rival
        latest[node] = row
        return count + 1
    edges[row, BACK], edges[row, PART] = edges[count, BACK], edges[count, PART]
    edges[row, SIGNATURE], edges[row, SKIPPED] = edges[count, SIGNATURE], edges[count, SKIPPED]
    return count


@inner_kernel
def _take_cheapest(items: Integers, costs: Floats, waiting: Integers, start: int) -> int:
    """Unchains the cheapest of the items that wait at `start`."""
    best, before_best, before, item = waiting[start], -1, -1, waiting[start]
    while item >= 0:
        if costs[item] <= costs[best]:
            best, before_best = item, before
        before, item = item, items[item, NEXT]
    if before_best < 0:
        waiting[start] = items[best, NEXT]
    else:
        items[before_best, NEXT] = items[best, NEXT]
    return int(best)


@inner_kernel
def _admit(items: Integers, costs: Floats, latest: Integers, item: int) -> bool:
    """Whether an item is one of the best few of its span and symbol. They arrive cheapest first."""
    symbol = items[item, LABEL]
    rival = latest[symbol]
    if rival >= 0 and (items[rival, START] != items[item, START] or items[rival, STOP] != items[item, STOP]):
        rival = -1
    items[item, NEXT] = rival
    rivals = 0
    while rival >= 0:
        rivals += 1
        if rivals == READINGS or items[rival, SIGNATURE] == items[item, SIGNATURE]:
            return False
        if costs[item] > costs[rival] + MARGIN:
            return False
        rival = items[rival, NEXT]
    latest[symbol] = item
    return True


@inner_kernel
def _add_path(paths: Integers, costs: Floats, at: int, cost: float, back: int, item: int, signature: int) -> None:
    """Inserts into the paths that end `at` a position, which are sorted by cost; a row is (back, item, signature)."""
    place = costs.shape[1] - 1
    if cost >= costs[at, place]:
        return
    for row in range(costs.shape[1]):
        if costs[at, row] < np.inf and paths[at, row, 2] == signature:
            if cost >= costs[at, row]:
                return
            place = row
            break
    while place > 0 and costs[at, place - 1] > cost:
        costs[at, place] = costs[at, place - 1]
        for column in range(3):
            paths[at, place, column] = paths[at, place - 1, column]
        place -= 1
    costs[at, place] = cost
    paths[at, place, 0], paths[at, place, 1], paths[at, place, 2] = back, item, signature


@inner_kernel
def _look_ahead(symbols: Integers, skips: Floats, cursor: int, token: int, ahead: Integers, reach: Floats) -> None:
    """ahead[k]: a bit for each terminal of the token k places on, and reach[k]: the cost of skipping to it."""
    cost = 0.0
    for k in range(MOST_SKIPPED + 1):
        for word in range(ahead.shape[1]):
            ahead[k, word] = 0
        reach[k] = cost
        if token + k < len(skips):
            while symbols[cursor] >= 0:
                ahead[k, symbols[cursor] >> 6] |= 1 << (symbols[cursor] & 63)
                cursor += 1
            cursor += 1
            cost += skips[token + k, 0]


@inner_kernel
def _may_go_on(awaited: Integers, node: int, ahead: Integers, reach: Floats, cost: float) -> bool:
    """Whether a word within reach can continue a rule from this node. Most edges fail this, and are never stored."""
    for k in range(MOST_SKIPPED + 1):
        if k > 0 and cost + reach[k] >= SKIPPING:
            break
        for word in range(ahead.shape[1]):
            if awaited[node, word] & ahead[k, word]:
                return True
    return False


@inner_kernel
def _set(table: Integers, row: int, label: int, start: int, back: int, part: int, signature: int, last: int) -> None:
    table[row, LABEL], table[row, START], table[row, BACK] = label, start, back
    table[row, PART], table[row, SIGNATURE], table[row, LAST] = part, signature, last


@inner_kernel
def _write_item(items: Integers, edges: Integers, rules: Integers, item: int, out: Integers, count: int) -> int:
    """Writes the item's meaningful rules as rows (rule, start, stop), each before its parts, the last part first."""
    items[item, NEXT] = -1  # the chart is finished, so NEXT is free to chain the items still to be written
    while item >= 0 and count < len(out):
        rule = items[item, PART]
        if rules[rule, RULE_MEANING] != PASS:
            out[count, 0], out[count, 1], out[count, 2] = rule, items[item, START], items[item, STOP]
            count += 1
        latest, rest, edge, part = item, items[item, NEXT], items[item, BACK], items[item, LAST]
        while part >= 0:
            if items[part, SIGNATURE] != 0:
                items[latest, NEXT], items[part, NEXT], latest = part, rest, part
            part, edge = edges[edge, PART], edges[edge, BACK]
        item = items[item, NEXT]
    return count


class Rules(NamedTuple):
    """A grammar. No cost may be negative."""

    trie: NDArray[np.int16]  # [symbol, node]: the next node, or 0
    awaited: Integers  # [node]: a bit for each terminal with which a rule may go on from it
    endings: Integers  # rules[endings[node]:endings[node + 1]] finish at a node
    rules: Integers
    costs: Floats
    top: int  # the symbol of a top-level item


def parse_chart(symbols: Integers, skips: Floats, rules: Rules, width: int) -> list[tuple[float, Integers]]:
    """The `width` cheapest paths that hold an item: the cost, and rows (rule, start, stop) in reverse postfix.

    symbols: each token's terminal symbols, closed by -1. skips[token]: the cost of skipping it inside a rule, and
    between top-level items; then 1 if it is of the kind that a top-level item must hold one of.
    """
    # The arrays are made here because Numba takes longer to compile their making than the rest of the kernel.
    places, capacity = len(skips) + 2, ROWS_A_TOKEN * (len(skips) + 4)
    chart, costs = np.empty((2, capacity, 8), np.int64), np.empty((2, capacity))
    heads = np.full((4, max(places, *rules.trie.shape)), -1, np.int64)
    paths, path_costs = np.zeros((places, width, 3), np.int64), np.full((places, width), np.inf)
    ahead, reach = np.empty((MOST_SKIPPED + 1, rules.awaited.shape[1]), np.int64), np.empty(MOST_SKIPPED + 1)
    rows, offsets = np.empty((4 * width * places, 3), np.int64), np.zeros(width + 1, np.int64)
    tables = chart[0], costs[0], chart[1], costs[1], heads[0], heads[1], heads[2], heads[3], paths, path_costs
    _fill_chart(symbols, skips, *rules, *tables, ahead, reach, rows, offsets)
    bounds = offsets.tolist()
    found = zip(path_costs[len(skips)].tolist(), bounds, bounds[1:], strict=False)
    return [(cost, rows[first:stop]) for cost, first, stop in found if first < stop < len(rows)]


@kernel
def _fill_chart(
    symbols: Integers, skips: Floats,
    trie: NDArray[np.int16], awaited: Integers, endings: Integers, rules: Integers, rule_costs: Floats, top: int,
    items: Integers, item_costs: Floats, edges: Integers, edge_costs: Floats,
    latest_item: Integers, latest_edge: Integers, waiting: Integers, first_edge: Integers,
    paths: Integers, path_costs: Floats, ahead: Integers, reach: Floats, rows: Integers, offsets: Integers,
) -> None:  # fmt: skip
    length, width, capacity = len(skips), paths.shape[1], len(items)
    path_costs[0, 0] = 0.0
    # Read from an array, since Numba would compile each helper a second time for a literal.
    zero = offsets[0]
    none = zero - 1
    n_items = n_edges = cursor = zero
    claim = none  # the latest token that a top-level item can hold
    for stop in range(length + 1):
        first_edge[stop] = first = n_edges
        if n_edges < capacity:  # the empty edge, from which every rule that starts here grows
            _set(edges, n_edges, zero, stop, n_edges, none, zero, zero)
            edge_costs[n_edges] = 0.0
            n_edges += 1
        if stop == 0:
            continue
        if skips[stop - 1, 2]:
            claim = stop - 1
        while symbols[cursor] >= 0:
            if n_items < capacity:
                _set(items, n_items, symbols[cursor], stop - 1, zero, none, zero, zero)
                items[n_items, STOP], items[n_items, NEXT], item_costs[n_items] = stop, waiting[stop - 1], 0.0
                waiting[stop - 1] = n_items
                n_items += 1
            cursor += 1
        cursor += 1
        _look_ahead(symbols, skips, cursor, stop, ahead, reach)
        for start in range(stop - 1, -1, -1):
            while waiting[start] >= 0:
                item = _take_cheapest(items, item_costs, waiting, start)
                if not _admit(items, item_costs, latest_item, item):
                    continue
                symbol = items[item, LABEL]
                for rank in range(width if symbol == top and start <= claim else 0):
                    cost = path_costs[start, rank] + item_costs[item]
                    signature = _mix(paths[start, rank, 2], items[item, SIGNATURE])
                    _add_path(paths, path_costs, stop, cost, start * width + rank, item, signature)
                for edge in range(first_edge[start], first_edge[start + 1]):
                    node, cost = zero + trie[symbol, edges[edge, LABEL]], edge_costs[edge] + item_costs[item]
                    if node == 0 or cost > DEAREST:
                        continue
                    origin, signature = edges[edge, START], _mix(edges[edge, SIGNATURE], items[item, SIGNATURE])
                    for rule in range(endings[node], endings[node + 1]):
                        if n_items == capacity or cost + rule_costs[rule] > DEAREST:
                            continue
                        meaning = rules[rule, RULE_MEANING]
                        if meaning <= PASS:
                            own = signature * meaning
                        else:  # with no meaningful part, the words themselves are the meaning
                            own = _mix(meaning, signature if signature else origin * 4099 + stop)
                        _set(items, n_items, rules[rule, RULE_SYMBOL], origin, edge, rule, own, item)
                        items[n_items, STOP], items[n_items, NEXT] = stop, waiting[origin]
                        item_costs[n_items], waiting[origin] = cost + rule_costs[rule], n_items
                        n_items += 1
                    if n_edges < capacity and _may_go_on(awaited, node, ahead, reach, cost):
                        _set(edges, n_edges, node, origin, edge, item, signature, edges[edge, SKIPPED])
                        n_edges = _add_edge(edges, edge_costs, latest_edge, first, n_edges, cost)
        for edge in range(first_edge[stop - 1] + 1, first):
            cost = edge_costs[edge] + skips[stop - 1, 0]
            may_skip = cost < SKIPPING and edges[edge, SKIPPED] < MOST_SKIPPED and n_edges < capacity
            if may_skip and _may_go_on(awaited, edges[edge, LABEL], ahead, reach, cost):
                for column in range(8):
                    edges[n_edges, column] = edges[edge, column]
                edges[n_edges, SKIPPED] += 1
                n_edges = _add_edge(edges, edge_costs, latest_edge, first, n_edges, cost)
        for rank in range(width):
            cost, back = path_costs[stop - 1, rank] + skips[stop - 1, 1], (stop - 1) * width + rank
            _add_path(paths, path_costs, stop, cost, back, none, paths[stop - 1, rank, 2])

    for path in range(width):
        count, position, rank = offsets[path], length, path
        while position > 0 and path_costs[length, path] < np.inf:
            back, item = paths[position, rank, 0], paths[position, rank, 1]
            if item >= 0:
                count = _write_item(items, edges, rules, item, rows, count)
            position, rank = back // width, back % width
        offsets[path + 1] = count
