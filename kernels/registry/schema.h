// The registry: one description of each distribution and op, for each dtype.
// Python's functions, the command's flags and the manual's table come from it.
//
//   const auto& normal = philox::FindSchema("normal", DType::kFloat32);
//   for (const philox::Argument& argument : normal.arguments) ...

#ifndef PHILOX_KERNELS_REGISTRY_SCHEMA_H_
#define PHILOX_KERNELS_REGISTRY_SCHEMA_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "philox/kernels/dtype.h"
#include "philox/kernels/view.h"
#include "philox/parameters.h"
#include "philox/state.h"

namespace philox {

class Arguments;

inline constexpr int kMaxArguments = 32;
// How many of them can be arrays: the first four of a distribution's, and the
// first eight of an op's.
inline constexpr int kMaxParameters = 4;
inline constexpr int kMaxArrays = 8;

struct Argument {
  enum class Form {
    kScalarOrArray,  // An array broadcasts to the output.
    kScalar,
    kArray,
    kRows,    // The last dimension is one entry, and the others broadcast.
    kMatrix,  // It is square, and every draw reads all of it.
    kOutput,  // A further output, of the first one's shape.
  };

  const char* name;
  ElementType type;       // Of a scalar.
  DTypeSet array_dtypes;  // What an array may hold.
  size_t offset;          // Of the scalar, in the struct of all scalars.
  const char* limits;     // Such as "finite and at least 0"; empty if none.
  Presence presence;
  Form form = Form::kScalarOrArray;
  bool keyword_only = false;
  // An integer bound that may be one past its type's largest value, unless the
  // next argument says that the bound is included.
  bool is_open_bound = false;

  bool takes_scalar() const { return form <= Form::kScalar; }
};

// What a call adds to a state's counter.
struct Cost {
  int values_per_block;
  uint32_t blocks_per_element = 0;  // If not 0, this counts instead.
  bool is_one_block = false;        // Whatever the size.

  Uint128 For(uint64_t elements) const;
};

// The output's shape is the caller's `size`, followed by the event's shape.
struct ShapeRule {
  // If not, the output has the shape of the arrays.
  bool takes_size = true;
  // The size if the caller gives none. `states` is (n) for a batch, or else ().
  // Null means the arrays' broadcast shape, or `states` if that is ().
  Shape (*default_size)(const Arguments& arguments,
                        const Shape& states) = nullptr;
  // The last extent of an op whose every draw is a vector, such as a Dirichlet.
  std::optional<uint64_t> (*event_size)(const Arguments& arguments) = nullptr;
};

// What is wrong with a struct of scalars, if anything.
struct Faults {
  unsigned outside_limits;  // Bit i is argument i.
  const char* constraint;   // The first that is broken, or null.

  bool any() const { return outside_limits != 0 || constraint != nullptr; }
};

struct Schema {
  const char* name;
  const char* doc;
  // For the manual's table. A stream of another library has no method, and is
  // left out of it.
  const char* type_name;  // In C++, if that is not `name` in CamelCase.
  const char* method;
  const char* accuracy;

  ElementType value;  // Of the output.
  DTypeSet dtypes;    // Those that this name has a schema for.
  DType default_dtype;
  // If not -1, the output by default has the dtype of this argument.
  int dtype_argument = -1;

  std::vector<Argument> arguments;
  std::vector<const char*> constraints;  // The rules that tie them together.
  ShapeRule shape;
  Cost cost;
  bool is_op = false;
  // The workspace for an output of this shape, on any target. Null if it needs
  // none.
  size_t (*workspace_bytes)(const Arguments& arguments,
                            const Shape& out) = nullptr;

  // The scalars are one struct, which for a distribution is its own.
  size_t scalars_size;
  void (*set_defaults)(void* scalars);
  Faults (*find_faults)(const void* scalars);

  // Where its kernels are: a place in internal::Modules, and a place among the
  // schemas of that module. A distribution of the user's own has no module.
  int module = -1;
  int place = 0;
  const std::array<const Schema*, kDTypeCount>* by_dtype = nullptr;

  // These refuse what they cannot find.
  size_t IndexOf(std::string_view argument) const;
  const Schema& WithDType(DType dtype) const;
};

// With its default dtype. Refuses an unknown name.
const Schema& FindSchema(std::string_view name);

inline const Schema& FindSchema(std::string_view name, DType dtype) {
  return FindSchema(name).WithDType(dtype);
}

// One for each name, with its default dtype.
const std::vector<const Schema*>& AllSchemas();

}  // namespace philox

#endif  // PHILOX_KERNELS_REGISTRY_SCHEMA_H_
