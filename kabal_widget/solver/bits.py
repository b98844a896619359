"""Machine instructions that Python has no word for, for compiled code only."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(context: Any, bits: Any) -> Any:
        return bits(bits), lambda context, builder, signature, values: emit(builder, values[0])

    compiled: Callable[[int], int] = intrinsic(typed)
    return compiled


#: How many bits are set.
count = _instruction(lambda builder, bits: builder.ctpop(bits))
#: The number of the lowest bit that is set; 64 if none is.
lowest = _instruction(lambda builder, bits: builder.cttz(bits, ir.IntType(1)(0)))


def _typed_prefetch(context: Any, table: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        data = context.make_array(table)(context, builder, values[0]).data
        address = builder.bitcast(builder.gep(data, [values[1]]), cgutils.voidptr_t)
        hints = [cgutils.int32_t(value) for value in (0, 3, 1)]  # to read, soon, as data
        kind = ir.FunctionType(ir.VoidType(), [address.type, *(hint.type for hint in hints)])
        instruction = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(instruction, [address, *hints])

    return types.void(table, index), emit


#: Starts to fetch an item of an array from memory, and doesn't wait for it.
prefetch: Callable[[Any, int], None] = intrinsic(_typed_prefetch)
