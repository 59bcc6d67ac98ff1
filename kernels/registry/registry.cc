#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <string_view>
#include <vector>

#include "philox/draw.h"
#include "philox/internal/modules.h"
#include "philox/kernels/refuse.h"
#include "philox/kernels/registry/describe.h"
#include "philox/kernels/registry/schema.h"

namespace philox {
namespace {

using ByDType = std::array<const Schema*, kDTypeCount>;

class Registry {
 public:
  template <typename... Modules>
  explicit Registry(internal::TypeList<Modules...> /*modules*/) {
    int module = 0;
    (Add(module++, internal::SchemasOf<Modules>()), ...);
    for (Schema& schema : schemas_) Link(schema);
  }

  const Schema& Find(std::string_view name) const {
    const auto found = names_.find(name);
    if (found == names_.end()) Refuse("no distribution or op is named ", name);
    const ByDType& by_dtype = found->second;
    const Schema* const any = *std::find_if(
        by_dtype.begin(), by_dtype.end(), [](auto* s) { return s != nullptr; });
    return any->WithDType(any->default_dtype);
  }

  const std::vector<const Schema*>& defaults() const { return defaults_; }

 private:
  void Add(int module, const std::vector<Schema>& schemas) {
    int place = 0;
    for (const Schema& described : schemas) {
      Schema& schema = schemas_.emplace_back(described);
      schema.module = module;
      schema.place = place++;
      names_[schema.name][static_cast<int>(schema.value.dtype)] = &schema;
    }
  }

  // Tells `schema` of the others with its name.
  void Link(Schema& schema) {
    schema.by_dtype = &names_[schema.name];
    for (const Schema* other : *schema.by_dtype) {
      if (other != nullptr) schema.dtypes.Add(other->value.dtype);
    }
    // The default is NumPy's, unless the schema names one or has only one.
    for (const DType usual :
         {DType::kFloat64, DType::kInt64, schema.value.dtype}) {
      if (schema.default_dtype == DType::kOther && schema.dtypes.Has(usual)) {
        schema.default_dtype = usual;
      }
    }
    if (schema.value.dtype == schema.default_dtype) {
      defaults_.push_back(&schema);
    }
  }

  std::deque<Schema> schemas_;  // Adding to a deque moves none.
  std::map<std::string_view, ByDType> names_;
  std::vector<const Schema*> defaults_;
};

const Registry& TheRegistry() {
  // Never destroyed, so that fills work during exit.
  static const auto& registry = *new Registry(internal::Modules{});
  return registry;
}

}  // namespace

Uint128 Cost::For(uint64_t elements) const {
  if (is_one_block) return 1;
  return internal::BlocksFor(elements, values_per_block, blocks_per_element);
}

size_t Schema::IndexOf(std::string_view argument) const {
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i].name == argument) return i;
  }
  Refuse(name, " has no argument ", argument);
}

const Schema& Schema::WithDType(DType dtype) const {
  if (dtype == value.dtype) return *this;
  if (!dtypes.Has(dtype)) {
    Refuse(name, ": dtype must be one of ", dtypes.Names(), ", but is ",
           NameOf(dtype));
  }
  return *(*by_dtype)[static_cast<int>(dtype)];
}

const Schema& FindSchema(std::string_view name) {
  return TheRegistry().Find(name);
}

const std::vector<const Schema*>& AllSchemas() {
  return TheRegistry().defaults();
}

}  // namespace philox
