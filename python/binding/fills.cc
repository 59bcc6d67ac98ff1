#include "python/binding/fills.h"

#include <nanobind/stl/string_view.h>

#include <memory>
#include <string_view>
#include <unordered_map>

#include "philox/kernels/cpu/fill.h"
#include "philox/kernels/float_mode.h"
#include "philox/kernels/runtime_distribution.h"
#include "python/binding/bindings.h"
#include "python/binding/call.h"
#include "python/binding/cuda.h"
#include "python/binding/options.h"
#include "python/binding/scalars.h"

namespace philox::python {
namespace {

// A fill, from its arguments to its launch.
class Fill {
 public:
  Fill(nb::handle state, nb::handle out, nb::handle options)
      : out_(call_.Borrow("out", out, Access::kWrite)),
        options_(ReadOptions(call_, state, options)) {}

  DType dtype() const { return out_.dtype; }

  const Array& Input(const char* name, nb::handle array) {
    return call_.BorrowHere(name, array, Access::kRead);
  }
  const AnyView& Input(const char* name, nb::handle array, DType dtype) {
    const Array& input = Input(name, array);
    if (input.dtype != dtype) {
      RefuseType(name, " must have dtype ", NameOf(dtype), ", not ",
                 NameOf(input.dtype));
    }
    return input.view;
  }

  // Returns `value` as an array of `dtype`. A number is passed to `set`
  // instead.
  template <typename Set>
  const AnyView* Parameter(const char* name, nb::handle value, DType dtype,
                           const Set& set) {
    nb::object converted;
    if (!IsNumber(value)) value = converted = Convert(name, value, dtype);
    if (!IsNumber(value)) return &Input(name, value, dtype);
    set(value);
    return nullptr;
  }

  template <typename Kind>
  void Run(const Kind& op) {
    if (options_.cpu.threads == 0)
      options_.cpu.threads = call_.TorchThreadLimit();
    call_.Run([&](const Target& target) {
      if (target.device == kHost) {
        internal::FillOnCpu(op, options_.state, out_.view, options_.where,
                            options_.cpu);
      } else {
        RunOnCuda(
            FillRequest{op, options_.state, options_.state_on_host, out_.view,
                        options_.where, options_.cpu.on_invalid},
            target);
      }
    });
  }

 private:
  Call call_;
  const Array& out_;
  FillOptions options_;
};

void FillDistribution(Fill& fill, const Family& family, const Values& values) {
  const internal::DefaultFloatMode mode;  // Narrowing a parameter rounds it.
  RuntimeDistribution distribution(family.Of(fill.dtype()));
  const auto& parameters = distribution.type().parameters;
  std::unique_ptr<ParameterArrays> arrays;  // Slow to clear, and seldom needed.
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (!values.at(i).is_valid()) continue;
    const char* const name = parameters[i].name;
    const DType dtype = parameters[i].type.dtype;
    const AnyView* const array =
        fill.Parameter(name, values[i], dtype, [&](nb::handle number) {
          VisitDType(dtype, [&](auto zero) {
            distribution.Set(i, ToScalar<decltype(zero)>(name, number));
          });
        });
    if (array == nullptr) continue;
    if (!arrays) arrays = std::make_unique<ParameterArrays>();
    (*arrays)[i] = *array;
  }
  fill.Run(distribution.Erase(arrays.get()));
}

void FillPermutation(Fill& fill, const nb::tuple& values) {
  fill.Run(AnyPermutation{fill.dtype(), ToInteger<uint64_t>("x", values[0])});
}

void FillDirichlet(Fill& fill, const nb::tuple& values) {
  const AnyView* const alpha =
      fill.Parameter("alpha", values[0], fill.dtype(), [](nb::handle number) {
        Refuse("alpha must be an array, but is ", Repr(number));
      });
  fill.Run(AnyDirichlet{fill.dtype(), *alpha});
}

void FillCategorical(Fill& fill, const nb::tuple& values) {
  const bool logits = nb::cast<bool>(values[1]);
  const Array& rows = fill.Input(logits ? "logits" : "weights", values[0]);
  AnyCategorical op = {fill.dtype(), rows.dtype, rows.view, logits};
  const AnyView* const temperatures = fill.Parameter(
      "temperature", values[2],
      rows.dtype == DType::kFloat64 ? DType::kFloat64 : DType::kFloat32,
      [&](nb::handle number) {
        op.temperature = ToDouble("temperature", number);
      });
  op.has_temperatures = temperatures != nullptr;
  if (op.has_temperatures) op.temperatures = *temperatures;
  fill.Run(op);
}

void FillDropout(Fill& fill, const nb::tuple& values) {
  fill.Run(AnyMap{fill.dtype(), AnyMap::Kind::kDropout,
                  fill.Input("x", values[0], fill.dtype()),
                  ToDouble("p", values[1])});
}

void FillStochasticRound(Fill& fill, const nb::tuple& values) {
  fill.Run(AnyMap{fill.dtype(), AnyMap::Kind::kStochasticRound,
                  fill.Input("x", values[0], DType::kFloat32)});
}

// `values` are the parameters of the op or distribution `name`, in order.
void FillByName(nb::handle state, std::string_view name,
                const nb::tuple& values, nb::handle out,
                const nb::dict& options) {
  Fill fill(state, out, options);
  if (name == "permutation") return FillPermutation(fill, values);
  if (name == "dirichlet") return FillDirichlet(fill, values);
  if (name == "categorical") return FillCategorical(fill, values);
  if (name == "dropout") return FillDropout(fill, values);
  if (name == "stochastic_round") return FillStochasticRound(fill, values);
  Values parameters;
  for (size_t i = 0; i < values.size(); ++i) parameters.at(i) = values[i];
  FillDistribution(fill, Family::Named(name), parameters);
}

nb::list ListCatalog() {
  nb::list entries;
  for (const Descriptor& type : Catalog()) {
    nb::list names;
    for (const ParameterInfo& parameter : type.parameters) {
      names.append(parameter.name);
    }
    entries.append(
        nb::make_tuple(type.name, NameOf(type.value.dtype), nb::tuple(names)));
  }
  return entries;
}

}  // namespace

const Family& Family::Named(std::string_view name) {
  static const auto& families = *[] {
    auto* const all = new std::unordered_map<std::string_view, Family>;
    for (const Descriptor& type : Catalog()) {
      if (all->count(type.name) != 0) continue;
      Family& family = (*all)[type.name];
      family.name_ = type.name;
      for (const DType dtype : DTypesInCatalog(type.name)) {
        family.types_[static_cast<size_t>(dtype)] =
            &FindInCatalog(type.name, dtype);
      }
    }
    return all;
  }();
  const auto found = families.find(name);
  if (found == families.end()) Refuse("no distribution is named ", name);
  return found->second;
}

const Descriptor& Family::Of(DType dtype) const {
  const Descriptor* const type = types_.at(static_cast<size_t>(dtype));
  // The search fails too, and says which types there are.
  return type != nullptr ? *type : FindInCatalog(name_, dtype);
}

void FillFrom(const Family& family, const Values& values, nb::handle state,
              nb::handle out, nb::handle options) {
  Fill fill(state, out, options);
  FillDistribution(fill, family, values);
}

void BindFills(nb::module_& module) {
  module.def("fill", FillByName, nb::arg().none(), nb::arg(), nb::arg(),
             nb::arg(), nb::arg());
  module.def("catalog", ListCatalog);
}

}  // namespace philox::python
