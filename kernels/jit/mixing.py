"""The two ways in which a node hears from others, attention and a gated scan, each with its way back."""

import math

import numpy as np
from numpy.typing import NDArray

from . import allocating_kernel, inlined_kernel, summing_kernel
from .matrix import LANES, multiply
from .tape import ABSENT, ATTEND, NOTHING, ONE, SCAN, Floats, Gradient, Tape, dot, new_nodes, note

HEAD = LANES  # the width of one head of attention
_SCALE = np.float32(1 / math.sqrt(HEAD))

Links = NDArray[np.uint8]
"""[2, tokens, tokens]: two columns of a head's row of biases, for each token that listens to another."""


@allocating_kernel
def _products(first: Floats, second: Floats) -> Floats:
    """first @ second.T, with spare columns of zero."""
    out = np.zeros((len(first), (len(second) + LANES - 1) // LANES * LANES), np.float32)
    turned = np.zeros((HEAD, out.shape[1]), np.float32)
    for j in range(len(second)):
        for k in range(HEAD):
            turned[k, j] = second[j, k]
    multiply(out, first, turned)
    return out


@summing_kernel
def _softmax(scores: Floats, count: int) -> None:
    """Of the first `count`. (1 + x/1024)^1024 stands for exp(x), since it can be worked out for a vector at once."""
    top = scores[0]
    for j in range(count):
        top = max(top, scores[j])
    for j in range(len(scores)):
        power = np.float32(1) + max(min(scores[j] - top, np.float32(0)), np.float32(-30)) * np.float32(1 / 1024)
        for _ in range(10):
            power *= power
        scores[j] = power * np.float32(j < count)
    total = np.float32(0)
    for j in range(len(scores)):
        total += scores[j]
    for j in range(len(scores)):
        scores[j] *= np.float32(1) / total


@allocating_kernel
def _shares(tape: Tape, queries: Floats, keys: Floats, links: Links, biases: int) -> Floats:
    shares = _products(queries, keys)
    for i in range(len(queries)):
        own = shares[i]
        for j in range(len(own)):
            own[j] *= _SCALE
        if biases >= 0:
            bias, near, tied = tape.weights[biases], links[0, i], links[1, i]
            for j in range(len(keys)):
                own[j] += bias[near[j]] + bias[tied[j]]
        _softmax(own, len(keys))
    return shares


@summing_kernel
def _listen(nodes: Floats, target: int, query: int, memory: int, size: int, shares: Floats) -> None:
    """Attention for one node, whose keys are not worth turning for a matrix product. `shares` has a row a head."""
    asking = nodes[query]
    for j in range(size):
        key = nodes[memory + j]
        for h in range(len(shares)):
            total = np.float32(0)
            for k in range(HEAD):
                total += asking[np.uint64(h * HEAD + k)] * key[np.uint64(h * HEAD + k)]
            shares[h, j] = total * _SCALE
    for h in range(len(shares)):
        _softmax(shares[h], size)
        head = slice(h * HEAD, (h + 1) * HEAD)
        multiply(
            nodes[target : target + 1, head], shares[h : h + 1, :size], nodes[memory + size : memory + 2 * size, head]
        )


@allocating_kernel
def attend_alone(tape: Tape, query: int, memory: int, size: int) -> int:
    """As `attend`, for one node and no links."""
    target = new_nodes(tape, ONE)
    shares = np.zeros((tape.nodes.shape[1] // HEAD, (size + 15) // 16 * 16), np.float32)
    _listen(tape.nodes, target, query, memory, size, shares)
    note(tape, (ATTEND, target, query, ABSENT, ONE, memory, size))
    return target


@allocating_kernel
def attend(tape: Tape, queries: int, count: int, memory: int, size: int, links: Links, biases: int) -> int:
    """`memory` is `size` keys and then as many values. Head h has the row `biases` + h, unless `biases` is ABSENT."""
    target, nodes = new_nodes(tape, count), tape.nodes
    for h in range(nodes.shape[1] // HEAD):
        head = nodes[:, h * HEAD : (h + 1) * HEAD]
        row = biases + h * (biases >= 0)
        shares = _shares(tape, head[queries : queries + count], head[memory : memory + size], links, row)
        multiply(head[target : target + count], shares[:, :size], head[memory + size : memory + 2 * size])
    note(tape, (ATTEND, target, queries, biases, count, memory, size))
    return target


@allocating_kernel
def attend_back(tape: Tape, gradient: Gradient, at: int, links: Links) -> None:
    entry = tape.notes[at]
    target, biases, count, size = entry[1], entry[3] + 0, entry[4], entry[6]
    queries, outputs = slice(entry[2], entry[2] + count), slice(target, target + count)
    keys, values = slice(entry[5], entry[5] + size), slice(entry[5] + size, entry[5] + 2 * size)
    for h in range(tape.nodes.shape[1] // HEAD):
        head, slopes = tape.nodes[:, h * HEAD : (h + 1) * HEAD], gradient.nodes[:, h * HEAD : (h + 1) * HEAD]
        shares = _shares(tape, head[queries], head[keys], links, biases + h * (biases >= 0))
        multiply(slopes[values], shares[:, :size].T, slopes[outputs])
        changes = _products(slopes[outputs], head[values])
        for i in range(count):
            own, change = shares[i], changes[i]
            mean = dot(own, change)
            for j in range(len(own)):
                change[j] = own[j] * (change[j] - mean) * _SCALE
            if biases >= 0:
                bias, near, tied = gradient.rows[biases + h], links[0, i], links[1, i]
                gradient.touched[biases + h] = True
                for j in range(size):
                    bias[near[j]] += change[j] * (np.float32(1) / _SCALE)
                    bias[tied[j]] += change[j] * (np.float32(1) / _SCALE)
        multiply(slopes[queries], changes[:, :size], head[keys])
        multiply(slopes[keys], changes[:, :size].T, head[queries])


@inlined_kernel
def _half(nodes: Floats, node: int, backwards: int) -> Floats:
    half = nodes.shape[1] // 2
    return nodes[node, backwards * half : (backwards + 1) * half]


@summing_kernel
def scan(tape: Tape, source: int, gates: int, count: int) -> int:
    """Running means that forget as their gates say, after Bradbury et al., "Quasi-Recurrent Neural Networks" (2017).

    The first half of each vector runs forwards and the second backwards. A node of zeros lies at each end.
    """
    target, nodes = new_nodes(tape, count + 2) + 1, tape.nodes
    for backwards in range(2):
        for step in range(count):
            at = count - 1 - step if backwards else step
            out, last = _half(nodes, target + at, backwards), _half(nodes, target + at - 1 + 2 * backwards, backwards)
            new, gate = _half(nodes, source + at, backwards), _half(nodes, gates + at, backwards)
            for k in range(len(out)):
                kept = np.float32(0.5) + np.float32(0.5) * gate[k] / np.sqrt(np.float32(1) + gate[k] * gate[k])
                out[k] = new[k] + kept * (last[k] - new[k])
    note(tape, (SCAN, target, source, gates, count, NOTHING, NOTHING))
    return target


@summing_kernel
def scan_back(nodes: Floats, slopes: Floats, target: int, source: int, gates: int, count: int) -> None:
    for backwards in range(2):
        for step in range(count):
            at = step if backwards else count - 1 - step
            before = target + at - 1 + 2 * backwards
            last, new = _half(nodes, before, backwards), _half(nodes, source + at, backwards)
            gate, slope = _half(nodes, gates + at, backwards), _half(slopes, target + at, backwards)
            to_last, to_new = _half(slopes, before, backwards), _half(slopes, source + at, backwards)
            to_gate = _half(slopes, gates + at, backwards)
            for k in range(len(gate)):
                inverse = np.float32(1) / np.sqrt(np.float32(1) + gate[k] * gate[k])
                kept = np.float32(0.5) + np.float32(0.5) * gate[k] * inverse
                to_last[k] += slope[k] * kept
                to_new[k] += slope[k] * (np.float32(1) - kept)
                to_gate[k] += slope[k] * (last[k] - new[k]) * np.float32(0.5) * inverse * inverse * inverse
