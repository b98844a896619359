"""A row of a float32 table as one value in compiled code, held in the processor's vector registers.

numba would work through so short a row a figure at a time, which takes several times as long.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from kabal_widget.solver.jit import LANES

_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_ZEROS = ir.Constant(_FLOATS, None)


class _VectorType(types.Type):  # type: ignore[misc]
    pass


_VECTOR = _VectorType("Vector")
register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FLOATS))


def _address(context: Any, builder: Any, signature: Any, table: Any, index: Any) -> Any:
    start = context.make_array(signature.args[0])(context, builder, table).data
    return builder.gep(builder.bitcast(start, _FLOATS.as_pointer()), [index])


def _row(_context: Any, table: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, *values), align=4)

    return _VECTOR(table, types.int64), emit


def _set_row(_context: Any, table: Any, index: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, signature, *values[:2]), align=4)
        return context.get_dummy_value()

    return types.none(table, types.int64, _VECTOR), emit


def _plus(_context: Any, first: Any, second: Any) -> Any:
    return _VECTOR(_VECTOR, _VECTOR), lambda _, builder, __, values: builder.fadd(*values)


def _times(_context: Any, vector: Any, factor: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        first = builder.insert_element(_ZEROS, values[1], ir.IntType(32)(0))
        everywhere = ir.Constant(ir.VectorType(ir.IntType(32), LANES), None)
        return builder.fmul(values[0], builder.shuffle_vector(first, _ZEROS, everywhere))

    return _VECTOR(_VECTOR, types.float32), emit


def _where_positive(_context: Any, vector: Any, test: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", values[1], _ZEROS), values[0], _ZEROS)

    return _VECTOR(_VECTOR, _VECTOR), emit


#: `row(table, index)` and `set_row(table, index, vector)`, for a contiguous table LANES wide.
row, set_row = intrinsic(_row), intrinsic(_set_row)
#: `plus(first, second)` and `times(vector, factor)`.
plus, times = intrinsic(_plus), intrinsic(_times)
#: `where_positive(vector, test)` has zeros wherever `test` is not positive.
where_positive = intrinsic(_where_positive)
