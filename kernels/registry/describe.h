// Makes a schema from a struct's own declarations: its Parameters() and
// Constraints(), and these constants, all of which are optional.
//
//   kName, kDoc, kTypeName, kMethod, kAccuracy   the texts of Schema
//   DefaultValue                                 a type: the default dtype

#ifndef PHILOX_KERNELS_REGISTRY_DESCRIBE_H_
#define PHILOX_KERNELS_REGISTRY_DESCRIBE_H_

#include <cstddef>
#include <cstring>
#include <new>
#include <type_traits>
#include <vector>

#include "philox/draw.h"
#include "philox/kernels/dtype.h"
#include "philox/kernels/registry/schema.h"
#include "philox/kernels/target.h"
#include "philox/parameters.h"

namespace philox::internal {

// Each module defines this for itself. A schema's place in the result is how
// the module's kernels find their types again.
template <typename Module>
std::vector<Schema> SchemasOf();

template <typename T>
struct TypeTag {
  using Type = T;
};

// Calls `visit(TypeTag<T>{})` for the type of a module's list that has the
// request's schema.
template <typename... Ts, typename Visit>
void VisitPlace(TypeList<Ts...> /*list*/, const Request& request,
                const Visit& visit) {
  const int place = request.arguments.schema().place;
  int index = 0;
  (void)((index++ == place && (visit(TypeTag<Ts>{}), true)) || ...);
}

// A copy, since `bytes` may hold another spelling of D, such as Normal<__half>
// for Normal<Half>.
template <typename D>
D FromBytes(const void* bytes) {
  static_assert(std::is_trivially_copyable_v<D>);
  D value{};
  std::memcpy(static_cast<void*>(&value), bytes, sizeof(D));
  return value;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define PHILOX_OPTIONAL_TEXT(kText, otherwise)                          \
  template <typename D, typename = void>                                \
  inline constexpr const char* kText##Of = otherwise;                   \
  template <typename D>                                                 \
  inline constexpr const char* kText##Of<D, Void<decltype(D::kText)>> = \
      D::kText
// NOLINTEND(bugprone-macro-parentheses)
PHILOX_OPTIONAL_TEXT(kName, "distribution");
PHILOX_OPTIONAL_TEXT(kDoc, "");
PHILOX_OPTIONAL_TEXT(kTypeName, nullptr);
PHILOX_OPTIONAL_TEXT(kMethod, nullptr);
PHILOX_OPTIONAL_TEXT(kAccuracy, nullptr);
#undef PHILOX_OPTIONAL_TEXT

template <typename D, typename = void>
inline constexpr DType kDefaultDTypeOf = DType::kOther;
template <typename D>
inline constexpr DType kDefaultDTypeOf<D, Void<typename D::DefaultValue>> =
    kDTypeOf<typename D::DefaultValue>;

template <typename D>
Faults FindFaults(const void* scalars) {
  D values = FromBytes<D>(scalars);
  BrokenRules limits;
  BrokenRules constraints;
  RequireLimits(values, ReadScalar{}, limits);
  RequireConstraints(values, ReadScalar{}, constraints);
  return {limits.bits, constraints.first};
}

// Collects what Parameters() and Constraints() declare. Those are device code
// too, so this can be no lambda and use no std::vector.
struct Declarations {
  struct Parameter {
    const char* name;
    ElementType type;
    const void* address;
    const char* limits;
    Presence presence;
  };

  Array<Parameter, kMaxArguments> parameters = {};
  Array<const char*, 32> constraints = {};
  int parameter_count = 0;
  int constraint_count = 0;

  template <typename T, typename Allowed>
  PHILOX_DEVICE_INLINE void operator()(const char* name, const T& member,
                                       const Allowed& limits) {
    parameters[parameter_count++] = {name,
                                     {kDTypeOf<T>, sizeof(T), alignof(T)},
                                     &member,
                                     limits.description,
                                     limits.presence};
  }
  PHILOX_DEVICE_INLINE void operator()(bool /*holds*/, const char* rule) {
    constraints[constraint_count++] = rule;
  }

  // `scalars` is the struct that was visited.
  void AddTo(Schema& schema, const void* scalars) const;
};

// For any struct with a `Value` type. An op then sets what differs.
template <typename D>
Schema Describe(const Cost& cost) {
  Schema schema = {};
  schema.name = kNameOf<D>;
  schema.doc = kDocOf<D>;
  schema.type_name = kTypeNameOf<D>;
  schema.method = kMethodOf<D>;
  schema.accuracy = kAccuracyOf<D>;
  schema.value = kElementType<typename D::Value>;
  schema.default_dtype = kDefaultDTypeOf<D>;
  schema.cost = cost;
  schema.scalars_size = sizeof(D);
  schema.set_defaults = [](void* scalars) { new (scalars) D{}; };
  schema.find_faults = FindFaults<D>;

  D defaults{};
  Declarations declared;
  VisitParameters(defaults, declared);
  RequireConstraints(defaults, ReadScalar{}, declared);
  declared.AddTo(schema, &defaults);
  return schema;
}

template <typename D>
Schema DescribeDistribution() {
  return Describe<D>({kValuesPerBlock<D>, kBlocksPerElement<D>});
}

// The ShapeRule::event_size of an op whose draws are as long as an argument's
// rows.
template <int kPlace>
std::optional<uint64_t> EventSizeOfRows(const Arguments& arguments) {
  const Shape& rows = arguments.array(kPlace)->shape;
  return rows[rows.rank() - 1];
}

// The schema of Op<T> for each T, after `edit` has set what differs.
template <template <typename> class Op, typename... Ts, typename Edit>
std::vector<Schema> DescribeOp(TypeList<Ts...> /*types*/, const Edit& edit) {
  std::vector<Schema> schemas = {
      Describe<Op<Ts>>({Op<Ts>::kValuesPerBlock})...};
  for (Schema& schema : schemas) {
    schema.is_op = true;
    edit(schema);
  }
  return schemas;
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_REGISTRY_DESCRIBE_H_
