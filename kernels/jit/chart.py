"""A bottom-up chart parser that keeps a few readings of each span and skips tokens at a cost.

The rules' patterns form a trie over symbols. An *edge* is a walk part of the way down the trie, an *item* is a token or
a finished rule, and a *path* is a row of top-level items with skipped tokens between them. Each has a signature that
depends on its meaning alone, so readings that differ only in how they were parsed take one place.
"""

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
CAPACITY = 20_000  # items, and edges; a text that needs more is parsed as far as they last
SKIPPING = 1.35  # a rule that would then have cost this much may skip no token
DEAREST = 2.6  # no rule is followed once it and its parts have cost this much
NEVER = 100.0  # a cost that forbids

# Columns of the tables. Items and edges share a layout: an edge's LABEL is its trie node and an item's is its symbol.
LABEL, START, STOP, BACK, PART, SIGNATURE, NEXT, SKIPPED = range(8)
LAST = SKIPPED
# An edge's BACK is the edge that it extends and its PART the item that it took. An item is the edge BACK finished
# by the item LAST, and its PART is its rule, -1 for a token. NEXT chains the rows that compete.
RULE_SYMBOL, RULE_MEANING = range(2)


@inner_kernel
def _mix(signature: int, part: int) -> int:
    return signature if part == 0 else (signature * 1_000_003 + part * 8191 + (signature >> 7)) % 2_147_483_629 + 1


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
def _add_path(paths: Integers, costs: Floats, cost: float, back: int, item: int, signature: int) -> None:
    """Inserts into one position's paths, which are sorted by cost; a row is (back, item, signature)."""
    place = len(costs) - 1
    if cost >= costs[place]:
        return
    for row in range(len(costs)):
        if costs[row] < np.inf and paths[row, 2] == signature:
            if cost >= costs[row]:
                return
            place = row
            break
    while place > 0 and costs[place - 1] > cost:
        costs[place] = costs[place - 1]
        for column in range(3):
            paths[place, column] = paths[place - 1, column]
        place -= 1
    costs[place] = cost
    paths[place, 0], paths[place, 1], paths[place, 2] = back, item, signature


@kernel
def _write_item(items: Integers, edges: Integers, rules: Integers, item: int, out: Integers, count: int) -> int:
    """Writes the item's meaningful rules as rows (rule, start, stop), each before its parts, the last part first."""
    stack = np.empty(len(out), np.int64)
    stack[0], depth = item, 1
    while depth > 0 and count < len(out):
        depth -= 1
        item = stack[depth]
        rule = items[item, PART]
        if rules[rule, RULE_MEANING] != PASS:
            out[count, 0], out[count, 1], out[count, 2] = rule, items[item, START], items[item, STOP]
            count += 1
        low, edge, part = depth, items[item, BACK], items[item, LAST]
        while part >= 0 and depth < len(stack):
            if items[part, SIGNATURE] != 0:
                stack[depth] = part
                depth += 1
            part, edge = edges[edge, PART], edges[edge, BACK]
        for k in range((depth - low) // 2):
            stack[low + k], stack[depth - 1 - k] = stack[depth - 1 - k], stack[low + k]
    return count


@kernel
def parse_chart(
    symbols: Integers,
    skips: Floats,
    trie: NDArray[np.int16],
    unfinished: NDArray[np.bool_],
    endings: Integers,
    rules: Integers,
    rule_costs: Floats,
    top: int,
    width: int,
) -> tuple[Floats, Integers, Integers]:
    """The `width` cheapest paths: their costs, and rows[offsets[p]:offsets[p + 1]], path p's rules in reverse postfix.

    symbols: each token's terminal symbols, closed by -1. skips[token]: the cost of skipping it inside a rule, and
    between top-level items; then 1 if it is of the kind that a top-level item must hold one of.
    trie[symbol, node]: the next node or 0. unfinished[node]: whether a rule in use goes on from it.
    rules[endings[node]:endings[node + 1]] finish at a node. No cost may be negative.
    """
    length = len(skips)
    items, item_costs = np.empty((CAPACITY, 8), np.int64), np.empty(CAPACITY)
    edges, edge_costs = np.empty((CAPACITY, 8), np.int64), np.empty(CAPACITY)
    latest_item, latest_edge = np.full(len(trie), -1, np.int64), np.full(trie.shape[1], -1, np.int64)
    waiting, first_edge = np.full(length + 1, -1, np.int64), np.zeros(length + 2, np.int64)
    paths, path_costs = np.zeros((length + 1, width, 3), np.int64), np.full((length + 1, width), np.inf)
    path_costs[0, 0] = 0.0
    n_items = n_edges = cursor = 0
    claim = -1  # the latest token that a top-level item can hold
    for stop in range(length + 1):
        first_edge[stop] = first = n_edges
        if n_edges < CAPACITY:  # the empty edge, from which every rule that starts here grows
            edges[n_edges] = 0
            edges[n_edges, START], edges[n_edges, BACK], edges[n_edges, PART] = stop, n_edges, -1
            edge_costs[n_edges] = 0.0
            n_edges += 1
        if stop == 0:
            continue
        if skips[stop - 1, 2]:
            claim = stop - 1
        while symbols[cursor] >= 0:
            if n_items < CAPACITY:
                items[n_items] = 0
                items[n_items, LABEL], items[n_items, START], items[n_items, STOP] = symbols[cursor], stop - 1, stop
                items[n_items, PART], items[n_items, NEXT], item_costs[n_items] = -1, waiting[stop - 1], 0.0
                waiting[stop - 1] = n_items
                n_items += 1
            cursor += 1
        cursor += 1
        for start in range(stop - 1, -1, -1):
            while waiting[start] >= 0:
                item = _take_cheapest(items, item_costs, waiting, start)
                if not _admit(items, item_costs, latest_item, item):
                    continue
                symbol = items[item, LABEL]
                for rank in range(width if symbol == top and start <= claim else 0):
                    cost = path_costs[start, rank] + item_costs[item]
                    signature = _mix(paths[start, rank, 2], items[item, SIGNATURE])
                    _add_path(paths[stop], path_costs[stop], cost, start * width + rank, item, signature)
                for edge in range(first_edge[start], first_edge[start + 1]):
                    node = trie[symbol, edges[edge, LABEL]]
                    if node == 0 or edge_costs[edge] + item_costs[item] > DEAREST:
                        continue
                    cost, origin = edge_costs[edge] + item_costs[item], edges[edge, START]
                    signature = _mix(edges[edge, SIGNATURE], items[item, SIGNATURE])
                    for rule in range(endings[node], endings[node + 1]):
                        if n_items == CAPACITY or cost + rule_costs[rule] > DEAREST:
                            continue
                        new, meaning = n_items, rules[rule, RULE_MEANING]
                        items[new, LABEL], items[new, START], items[new, STOP] = rules[rule, RULE_SYMBOL], origin, stop
                        items[new, BACK], items[new, LAST], items[new, PART] = edge, item, rule
                        items[new, NEXT] = waiting[origin]
                        if meaning == SILENT or meaning == PASS:
                            items[new, SIGNATURE] = signature * meaning
                        else:  # with no meaningful part, the words themselves are the meaning
                            items[new, SIGNATURE] = _mix(meaning, signature if signature else origin * 4099 + stop)
                        item_costs[n_items], waiting[origin] = cost + rule_costs[rule], n_items
                        n_items += 1
                    if unfinished[node] and n_edges < CAPACITY:
                        edges[n_edges, LABEL], edges[n_edges, START] = node, origin
                        edges[n_edges, BACK], edges[n_edges, PART] = edge, item
                        edges[n_edges, SIGNATURE], edges[n_edges, SKIPPED] = signature, edges[edge, SKIPPED]
                        n_edges = _add_edge(edges, edge_costs, latest_edge, first, n_edges, cost)
        for edge in range(first_edge[stop - 1] + 1, first):
            cost = edge_costs[edge] + skips[stop - 1, 0]
            if cost < SKIPPING and edges[edge, SKIPPED] < MOST_SKIPPED and n_edges < CAPACITY:
                for column in range(8):
                    edges[n_edges, column] = edges[edge, column]
                edges[n_edges, SKIPPED] += 1
                n_edges = _add_edge(edges, edge_costs, latest_edge, first, n_edges, cost)
        for rank in range(width):
            cost, back = path_costs[stop - 1, rank] + skips[stop - 1, 1], (stop - 1) * width + rank
            _add_path(paths[stop], path_costs[stop], cost, back, -1, paths[stop - 1, rank, 2])

    rows, offsets = np.empty((4 * width * (length + 1), 3), np.int64), np.zeros(width + 1, np.int64)
    for path in range(width):
        count, position, rank = offsets[path], length, path
        while position > 0 and path_costs[length, path] < np.inf:
            back, item = paths[position, rank, 0], paths[position, rank, 1]
            if item >= 0:
                count = _write_item(items, edges, rules, item, rows, count)
            position, rank = back // width, back % width
        offsets[path + 1] = count
    return path_costs[length], offsets, rows
