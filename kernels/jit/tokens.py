"""The token encoder: layers of a gated scan, attention that knows how two tokens are linked, and a hidden layer."""

import numpy as np

from . import allocating_kernel, inner_kernel, kernel
from .layout import (
    ATTEND_OUT,
    FORGET,
    FORGET_BIAS,
    HERE,
    HERE_BIAS,
    HIDDEN,
    HIDDEN_BIAS,
    HIDDEN_OUT,
    KEY,
    LINK_BIASES,
    MATRICES_A_LAYER,
    NEXT,
    PREVIOUS,
    QUERY,
    ROWS_A_LAYER,
    SCAN_OUT,
    TOKEN_KEYS,
    TOKEN_OPERAND,
    TOKEN_PROBLEM,
    TOKEN_VALUES,
    VALUE,
    TokenLayout,
)
from .mixing import Links, attend, attend_alone, scan
from .tape import (
    ADD,
    MAX,
    NOTHING,
    ONE,
    RELU,
    ROW,
    Ints,
    Tape,
    add_linear,
    dropped_out,
    linear,
    new_node,
    new_nodes,
    normalised,
    run,
    run_each,
)

HEAD_TOKEN, SENTENCE, CLAUSE, IDENTITY = range(4)
REACH = 10  # the first links are distances from -REACH to REACH: exact up to 4, and then ever coarser
TIES = 32  # the rest are this plus a sum of the next
SAME_THING, SAME_SENTENCE, SAME_CLAUSE, ITS_HEAD, ITS_CHILD = 1, 2, 4, 8, 16


@kernel
def link(grammar: Ints) -> Links:
    """`grammar` has the four columns above for each token. An identity of 0 matches nothing."""
    count = len(grammar)
    links = np.empty((2, count, count), np.uint8)
    for i in range(count):
        for j in range(count):
            gap = abs(j - i)
            far = gap if gap <= 4 else 5 + (gap > 6) + (gap > 9) + (gap > 14) + (gap > 22) + (gap > 36)
            links[0, i, j] = REACH + (far if j > i else -far)
            links[1, i, j] = (
                TIES
                + SAME_THING * (i != j and grammar[i, IDENTITY] == grammar[j, IDENTITY] != 0)
                + SAME_SENTENCE * (grammar[i, SENTENCE] == grammar[j, SENTENCE])
                + SAME_CLAUSE * (grammar[i, CLAUSE] == grammar[j, CLAUSE])
                + ITS_HEAD * (grammar[i, HEAD_TOKEN] == j)
                + ITS_CHILD * (grammar[j, HEAD_TOKEN] == i)
            )
    return links


@inner_kernel
def _memory(tape: Tape, source: int, count: int, keys: int, values: int) -> int:
    memory = linear(tape, source, keys, count)
    linear(tape, source, values, count)
    return memory


@allocating_kernel
def _layer(tape: Tape, stream: int, count: int, links: Links, matrices: int, rows: int) -> None:
    seen = normalised(tape, stream, count)
    near, gates = linear(tape, seen, matrices + HERE, count), linear(tape, seen, matrices + FORGET, count)
    add_linear(tape, near + 1, seen, matrices + PREVIOUS, count - 1)
    add_linear(tape, near, seen + 1, matrices + NEXT, count - 1)
    run_each(tape, ROW, near, rows + HERE_BIAS, count)
    run_each(tape, RELU, near, NOTHING, count)
    run_each(tape, ROW, gates, rows + FORGET_BIAS, count)
    add_linear(tape, stream, dropped_out(tape, scan(tape, near, gates, count), count), matrices + SCAN_OUT, count)

    seen = normalised(tape, stream, count)
    queries = linear(tape, seen, matrices + QUERY, count)
    memory = _memory(tape, seen, count, matrices + KEY, matrices + VALUE)
    heard = attend(tape, queries, count, memory, count, links, rows + LINK_BIASES)
    add_linear(tape, stream, dropped_out(tape, heard, count), matrices + ATTEND_OUT, count)

    hidden = linear(tape, normalised(tape, stream, count), matrices + HIDDEN, count)
    run_each(tape, ROW, hidden, rows + HIDDEN_BIAS, count)
    run_each(tape, RELU, hidden, NOTHING, count)
    add_linear(tape, stream, dropped_out(tape, hidden, count), matrices + HIDDEN_OUT, count)


@kernel
def encode_tokens(tape: Tape, rows: Ints, links: Links, places: Ints, layout: TokenLayout) -> tuple[int, int, int]:
    """rows[t] are token t's features, and places[i] is operand i's token; either may be -1.

    Returns the first nodes of the tokens, of their keys and values, and of what the operands' encoder starts from.
    """
    count, n = len(rows), len(places)
    stream = new_nodes(tape, count)
    for t in range(count):
        for row in rows[t]:
            if row >= 0:
                run(tape, ROW, stream + t, NOTHING, row + 0)
    stream = dropped_out(tape, stream, count)
    for layer in range((len(tape.matrices) - layout.layer_matrices) // MATRICES_A_LAYER):
        matrices = layout.layer_matrices + layer * MATRICES_A_LAYER
        _layer(tape, stream, count, links, matrices, layout.layer_rows + layer * ROWS_A_LAYER)
    tokens = normalised(tape, stream, count)
    memory = _memory(tape, tokens, count, layout.own_matrices + TOKEN_KEYS, layout.own_matrices + TOKEN_VALUES)
    pooled, own, begun = new_node(tape), new_nodes(tape, n), new_nodes(tape, 1 + n)
    for t in range(count):
        run(tape, MAX, pooled, tokens + t, NOTHING)
    for i in range(n):
        if places[i] >= 0:
            run(tape, ADD, own + i, tokens + places[i], NOTHING)
    add_linear(tape, begun, normalised(tape, pooled, ONE), layout.own_matrices + TOKEN_PROBLEM, ONE)
    add_linear(tape, begun + 1, own, layout.own_matrices + TOKEN_OPERAND, n)
    return tokens, memory, begun


@allocating_kernel
def consult(tape: Tape, node: int, memory: int, size: int, matrices: int) -> None:
    """Add to the node what it finds by attention, through the matrix given and the next."""
    query = linear(tape, normalised(tape, node, ONE), matrices, ONE)
    heard = attend_alone(tape, query, memory, size)
    add_linear(tape, node, dropped_out(tape, heard, ONE), matrices + 1, ONE)


@allocating_kernel
def reread(tape: Tape, node: int, memory: int, count: int, matrices: int) -> int:
    """The node after a look at the tokens and a hidden layer. With no tokens it stays as it is."""
    if not count:
        return node
    stream = new_node(tape)
    run(tape, ADD, stream, node, NOTHING)
    consult(tape, stream, memory, count, matrices)
    hidden = linear(tape, normalised(tape, stream, ONE), matrices + 2, ONE)
    run(tape, RELU, hidden, NOTHING, NOTHING)
    add_linear(tape, stream, dropped_out(tape, hidden, ONE), matrices + 3, ONE)
    return normalised(tape, stream, ONE)
