#include "philox/kernels/registry/arguments.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include "philox/kernels/plan/float_mode.h"
#include "philox/kernels/refuse.h"
#include "philox/kernels/registry/faults.h"

namespace philox {
namespace {

std::string Format(Int128 value) {
  std::string digits;
  for (Int128 rest = value; rest != 0 || digits.empty(); rest /= 10) {
    digits.insert(0, std::to_string(std::abs(static_cast<int>(rest % 10))));
  }
  return value < 0 ? "-" + digits : digits;
}

template <typename T>
void Put(char* scalar, T value) {
  std::memcpy(scalar, &value, sizeof(value));
}

template <typename Real>
Real Narrow(const char* name, double value) {
  const auto narrow = static_cast<Real>(value);
  if (std::isinf(narrow) && !std::isinf(value)) {
    Refuse(name, " is ", value, ", which is too large for a float32");
  }
  return narrow;
}

bool IsWhole(const Argument& argument) {
  return argument.type.dtype == DType::kBool || IsInteger(argument.type.dtype);
}

// By NumPy's rules. Of rows, the last dimension is left out.
Shape BroadcastShape(const Arguments& arguments) {
  uint64_t extents[kMaxRank];  // Lined up at the end.
  std::fill_n(extents, kMaxRank, 1);
  int rank = 0;
  const char* first = nullptr;
  for (size_t i = 0; i < arguments.schema().arguments.size(); ++i) {
    const Argument& argument = arguments.schema().arguments[i];
    const AnyView* const array = arguments.array(i);
    if (array == nullptr || argument.form > Argument::Form::kRows) continue;
    const int own =
        array->shape.rank() - (argument.form == Argument::Form::kRows ? 1 : 0);
    for (int d = 0; d < own; ++d) {
      uint64_t& extent = extents[kMaxRank - own + d];
      if (extent == 1) {
        extent = array->shape[d];
      } else if (array->shape[d] != 1 && array->shape[d] != extent) {
        Refuse("the parameters' shapes do not broadcast: ", argument.name,
               " has ", array->shape, ", and those from ", first, " on give ",
               Shape::FromArray(extents + kMaxRank - rank, rank));
      }
    }
    rank = std::max(rank, own);
    if (first == nullptr) first = argument.name;
  }
  return Shape::FromArray(extents + kMaxRank - rank, rank);
}

}  // namespace

Arguments::Arguments(const Schema& schema) : schema_(&schema) {
  if (schema.scalars_size > kMaxScalarsSize) {
    Refuse(schema.name, " has more than ", kMaxScalarsSize,
           " bytes of scalars");
  }
  schema.set_defaults(scalars_);
}

Arguments::Arguments(const Schema& schema, const void* scalars)
    : schema_(&schema), given_(~0u) {
  if (schema.scalars_size > kMaxScalarsSize) {
    large_ = scalars;
  } else {
    std::memcpy(scalars_, scalars, schema.scalars_size);
  }
}

char* Arguments::ScalarAt(size_t index) {
  const Argument& argument = schema_->arguments.at(index);
  if (!argument.takes_scalar() || large_ != nullptr) {
    Refuse(argument.name, " must be an array");
  }
  is_array_ &= ~(1u << index);
  return scalars_ + argument.offset;
}

void Arguments::SetArray(size_t index, const AnyView& view) {
  const Argument& argument = schema_->arguments.at(index);
  if (argument.form == Argument::Form::kScalar ||
      static_cast<int>(index) >=
          (schema_->is_op ? kMaxArrays : kMaxParameters)) {
    Refuse(argument.name, " must be a number, and cannot be an array");
  }
  const DType dtype =
      view.dtype == DType::kOther ? argument.type.dtype : view.dtype;
  if (!argument.array_dtypes.Has(dtype)) {
    Refuse(argument.name, " must hold ", argument.array_dtypes.Names(),
           ", but holds ", NameOf(dtype));
  }
  if (argument.form == Argument::Form::kRows && view.shape.rank() == 0) {
    Refuse(argument.name, " must have at least one dimension");
  }
  if (argument.form == Argument::Form::kMatrix &&
      (view.shape.rank() != 2 || view.shape[0] != view.shape[1])) {
    Refuse(argument.name, " must be a square matrix, but has shape ",
           view.shape);
  }
  arrays_[index] = view;
  arrays_[index].dtype = dtype;
  is_array_ |= 1u << index;
}

void Arguments::SetInteger(size_t index, Int128 value) {
  if (IsWhole(schema_->arguments.at(index))) return PutInteger(index, value);
  const internal::DefaultFloatMode mode;
  SetComplex(index, static_cast<double>(value));
}

void Arguments::PutInteger(size_t index, Int128 value) {
  char* const scalar = ScalarAt(index);
  const Argument& argument = schema_->arguments[index];
  // A range that is open at one past the largest value is kept as closed at the
  // largest, so the flag that follows the bound must then stay true.
  if (closed_open_bound_ && argument.type.dtype == DType::kBool) {
    if (value == 0) return;
    Refuse(schema_->arguments[index - 1].name, " is one past the largest ",
           NameOf(schema_->value.dtype), ", so ", argument.name,
           " must be false");
  }
  VisitDType(argument.type.dtype, [&](auto zero) {
    using T = decltype(zero);
    if constexpr (std::is_integral_v<T>) {
      using Range = std::numeric_limits<T>;
      if (argument.is_open_bound) {
        char& included = scalars_[schema_->arguments[index + 1].offset];
        if (std::exchange(closed_open_bound_, false)) included = 0;
        if (value == Int128{Range::max()} + 1 && included == 0) {
          closed_open_bound_ = true;
          included = 1;
          --value;
        }
      }
      if (value < Range::min() || value > Range::max()) {
        Refuse(argument.name, " must be from ", +Range::min(), " to ",
               +Range::max(), ", but is ", Format(value));
      }
      Put(scalar, static_cast<T>(value));
    }
  });
}

void Arguments::SetComplex(size_t index, Complex<double> value) {
  const internal::DefaultFloatMode mode;
  char* const scalar = ScalarAt(index);
  const char* const name = schema_->arguments[index].name;
  const DType dtype = schema_->arguments[index].type.dtype;
  if (value.im != 0 && !IsComplex(dtype)) Refuse(name, " must be real");
  switch (dtype) {
    case DType::kFloat32:
      return Put(scalar, Narrow<float>(name, value.re));
    case DType::kFloat64:
      return Put(scalar, value.re);
    case DType::kComplex64:
      return Put(scalar, Complex<float>(Narrow<float>(name, value.re),
                                        Narrow<float>(name, value.im)));
    case DType::kComplex128:
      return Put(scalar, value);
    default:
      if (!IsWhole(schema_->arguments[index]) ||
          !(std::abs(value.re) <= 0x1p64) || value.re != std::trunc(value.re)) {
        Refuse(name, " must be a ", NameOf(dtype), ", but is ", value.re);
      }
      PutInteger(index, static_cast<Int128>(value.re));
  }
}

void Arguments::CheckPresence() const {
  const std::vector<Argument>& arguments = schema_->arguments;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Argument& missing = arguments[i];
    if (missing.presence == Presence::kOptional || is_given(i)) continue;
    if (!missing.takes_scalar()) Refuse(schema_->name, " needs ", missing.name);
    if (missing.presence != Presence::kRequiredUnlessStandard) continue;

    const Arguments standard(*schema_);
    for (size_t j = 0; j < arguments.size(); ++j) {
      const Argument& other = arguments[j];
      if (other.presence == Presence::kOptional &&
          (array(j) != nullptr || std::memcmp(scalars_ + other.offset,
                                              standard.scalars_ + other.offset,
                                              other.type.size) != 0)) {
        Refuse(schema_->name, ": with ", other.name, ", ", missing.name,
               " is required, since its default of ",
               FormatScalar(*schema_, scalars_, i),
               " suits only the standard distribution; it is in the units of "
               "the values");
      }
    }
  }
}

void Arguments::Check() const {
  if (given_ != ~0u) CheckPresence();
  Faults faults = schema_->find_faults(scalars());
  // The scalar that an array replaces means nothing, and constraints are then
  // checked element by element.
  if (has_arrays()) faults = {faults.outside_limits & ~is_array_, nullptr};
  if (faults.any()) internal::RefuseFaults(*schema_, scalars(), faults);
}

Shape Arguments::OutputShape(const std::optional<Shape>& size,
                             const Shape& states) const {
  const ShapeRule& rule = schema_->shape;
  Shape shape;
  if (size) {
    shape = *size;
  } else if (rule.default_size != nullptr) {
    shape = rule.default_size(*this, states);
  } else {
    if (has_arrays()) shape = BroadcastShape(*this);
    if (shape.rank() == 0) shape = states;
  }
  const std::optional<uint64_t> event = EventSize();
  return event ? shape.Append(*event) : shape;
}

std::optional<uint64_t> Arguments::EventSize() const {
  if (schema_->shape.event_size == nullptr) return std::nullopt;
  CheckPresence();
  return schema_->shape.event_size(*this);
}

size_t Arguments::WorkspaceBytes(const Shape& out) const {
  if (schema_->workspace_bytes == nullptr) return 0;
  CheckPresence();
  return schema_->workspace_bytes(*this, out);
}

}  // namespace philox
