"""The matrix product, which sets the speed of the networks.

Numba has none without SciPy, and a plain loop is several times slower than the processor allows, because it stores
every partial sum. This one keeps a tile of sums in registers. LLVM fits the tile to whichever vectors the CPU has.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

LANES = 32
TILE_ROWS = 4
_CACHE_LINE = 16  # floats

Floats = NDArray[np.float32]


def aligned(*shape: int) -> Floats:
    """Zeros that start on a cache line, so that no vector straddles two."""
    size = math.prod(shape)
    room = np.zeros(size + _CACHE_LINE, np.float32)
    start = -(room.ctypes.data // room.itemsize) % _CACHE_LINE
    return room[start : start + size].reshape(shape)


def aligned_copy(array: Floats) -> Floats:
    copy = aligned(*array.shape)
    copy[:] = array
    return copy


def _plain(out: Floats, left: Floats, right: Floats) -> None:
    out += left @ right


class _Emitter:
    """Writes the loops of one product."""

    def __init__(self, context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        self.builder, self.index = builder, context.get_value_type(types.intp)
        self.vector = ir.VectorType(ir.FloatType(), LANES)
        self.out, self.left, self.right = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args, arguments, strict=True)
        )

    def product(self) -> None:
        builder, index = self.builder, self.index
        rows, columns = cgutils.unpack_tuple(builder, self.out.shape)
        tiled = builder.sub(rows, builder.srem(rows, index(TILE_ROWS)))
        with cgutils.for_range_slice(builder, index(0), columns, index(LANES)) as (column, _):
            for first, stop, height in ((index(0), tiled, TILE_ROWS), (tiled, rows, 1)):
                with cgutils.for_range_slice(builder, first, stop, index(height)) as (row, _):
                    self._tile([builder.add(row, index(k)) for k in range(height)], column)

    def _tile(self, rows: list[Any], column: Any) -> None:
        builder, vector = self.builder, self.vector
        places = [self._place(self.out, row, column, vector) for row in rows]
        sums = [cgutils.alloca_once_value(builder, builder.load(place, align=4)) for place in places]
        first_lane = ir.Constant(ir.VectorType(ir.IntType(32), LANES), None)
        with cgutils.for_range(builder, builder.extract_value(self.left.shape, 1)) as loop:
            lanes = builder.load(self._place(self.right, loop.index, column, vector), align=4)
            for row, total in zip(rows, sums, strict=True):
                factor = builder.load(self._place(self.left, row, loop.index, vector.element))
                factors = builder.insert_element(vector(None), factor, ir.IntType(32)(0))
                term = builder.fmul(builder.shuffle_vector(factors, factors, first_lane), lanes, flags=["contract"])
                builder.store(builder.fadd(builder.load(total), term, flags=["contract"]), total)
        for place, total in zip(places, sums, strict=True):
            builder.store(builder.load(total), place, align=4)

    def _place(self, array: Any, row: Any, column: Any, kind: Any) -> Any:
        builder = self.builder
        down, across = cgutils.unpack_tuple(builder, array.strides)
        offset = builder.add(builder.mul(row, down), builder.mul(column, across))
        start = builder.bitcast(array.data, ir.IntType(8).as_pointer())
        return builder.bitcast(builder.gep(start, [offset]), kind.as_pointer())


def _compiled(typing_context: Any, out: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        _Emitter(context, builder, signature, arguments).product()
        return context.get_dummy_value()

    return types.void(out, left, right), emit


multiply: Callable[[Floats, Floats, Floats], None] = (
    _plain if config.DISABLE_JIT else intrinsic(_compiled)  # type: ignore[attr-defined]
)
"""out += left @ right, inside a kernel. The rows of `out` and `right` are unbroken, and a multiple of LANES long."""
