#include "python/binding/fills.h"

#include <optional>
#include <variant>

#include "philox/kernels/run.h"
#include "python/binding/call.h"
#include "python/binding/scalars.h"

namespace philox::python {
namespace {

using Form = Argument::Form;

// The array that holds the counter, and decides the kind of a result.
nb::object CounterOf(nb::handle state) {
  const bool pair = PyTuple_Check(state.ptr()) && nb::len(state) == 2;
  return pair ? nb::object(state[0]) : nb::borrow(state);
}

DType ChooseDType(const Schema& usual, const Given& given, const Array* out) {
  if (given.options.dtype.is_valid()) {
    const DType dtype = ToDType(given.options.dtype);
    if (out != nullptr && out->dtype != dtype) {
      RefuseType("dtype is ", NameOf(dtype), ", but out has dtype ",
                 NameOf(out->dtype));
    }
    return dtype;
  }
  if (out != nullptr) return out->dtype;
  if (const int i = usual.dtype_argument; i >= 0) {
    return Array(usual.arguments[i].name, given.arguments[i], Access::kInspect)
        .dtype;
  }
  return usual.default_dtype == DType::kFloat64
             ? DefaultFloat(CounterOf(given.state))
             : usual.default_dtype;
}

void SetArgument(Call& call, nb::handle value, size_t index,
                 Arguments& arguments) {
  const Argument& argument = arguments.schema().arguments[index];
  nb::object converted;
  if (argument.form == Form::kScalar && nb::hasattr(value, "__dlpack__")) {
    // This refuses a tensor whose gradient would be lost.
    const Array inspected(argument.name, value, Access::kInspect);
  } else if ((argument.form == Form::kScalarOrArray ||
              argument.form == Form::kRows || argument.form == Form::kMatrix) &&
             !IsNumber(value)) {
    value = converted = Convert(argument, value);
  }
  if (argument.form == Form::kScalar ||
      (argument.takes_scalar() && IsNumber(value))) {
    return SetScalar(value, index, arguments);
  }
  const Array& array = call.BorrowHere(
      argument.name, value,
      argument.form == Form::kOutput ? Access::kWrite : Access::kRead);
  if (!argument.array_dtypes.Has(array.dtype)) {
    RefuseType(argument.name, " must have dtype ",
               argument.array_dtypes.Names(), ", not ", NameOf(array.dtype));
  }
  arguments.Set(index, array.view);
}

Shape OutputShape(const Arguments& arguments, const Given& given,
                  const FillOptions& options) {
  if (given.size.is_valid()) {
    return arguments.OutputShape(ToShape("size", given.size));
  }
  if (const auto* list = std::get_if<IndexList>(&options.where);
      list != nullptr && !arguments.schema().is_op) {
    Shape shape = ToShape("global_shape", given.options.global_shape);
    shape[0] = list->indices.size;
    return shape;
  }
  const StateInput& state = options.state;
  Shape states = state.batch ? Shape{state.words.count} : Shape{};
  if (state.positions.has_steps) states = states.Append(state.positions.steps);
  return arguments.OutputShape(std::nullopt, states);
}

// From the framework of `out`, whose allocator knows the stream.
Workspace MakeWorkspace(Call& call, nb::handle out, size_t bytes,
                        nb::object& owner) {
  if (bytes == 0) return {};
  owner = EmptyLike(out, (bytes + 7) / 8, DType::kInt64);
  return {call.BorrowHere("workspace", owner, Access::kRead).view.data, bytes};
}

}  // namespace

nb::object Fill(const Schema& usual, const Given& given) {
  // The first array that is borrowed decides the device: `out`, or else the
  // state.
  Call call;
  const Array* out = nullptr;
  if (given.options.out.is_valid()) {
    out = &call.Borrow("out", given.options.out, Access::kWrite);
  }
  const FillOptions options = ReadOptions(call, given.state, given.options);
  Arguments arguments(usual.WithDType(ChooseDType(usual, given, out)));
  for (size_t i = 0; i < usual.arguments.size(); ++i) {
    if (given.arguments[i].is_valid()) {
      SetArgument(call, given.arguments[i], i, arguments);
    }
  }

  nb::object result = nb::borrow(given.options.out);
  if (out == nullptr) {
    result = EmptyLike(CounterOf(given.state),
                       OutputShape(arguments, given, options),
                       arguments.schema().value.dtype);
    out = &call.BorrowHere("out", result, Access::kWrite);
  } else if (given.size.is_valid() &&
             OutputShape(arguments, given, options) != out->view.shape) {
    Refuse("size is ", Repr(given.size), ", but out has shape ",
           out->view.shape);
  }
  nb::object memory;
  const Workspace workspace = MakeWorkspace(
      call, result, arguments.WorkspaceBytes(out->view.shape), memory);
  call.Run(
      [&](const Target& target) {
        Run(arguments, options.state, out->view, target, options.where,
            workspace);
      },
      options.cpu);

  // As in NumPy, one value with no size is a scalar.
  const bool is_scalar = usual.shape.takes_size && !given.size.is_valid() &&
                         !given.options.out.is_valid() &&
                         out->view.shape.rank() == 0;
  return is_scalar ? nb::object(result[nb::tuple()]) : result;
}

}  // namespace philox::python
