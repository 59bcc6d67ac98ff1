// What `fill` offers, and which arguments it lets through.

#ifndef PHILOX_CLI_MENU_H_
#define PHILOX_CLI_MENU_H_

#include <string>
#include <vector>

#include "cli/parse.h"
#include "cli/recipe.h"
#include "philox/kernels/dtype.h"

namespace philox::cli {

struct MenuItem {
  struct Parameter {
    std::string name;
    std::string help;
    std::string default_text = {};
    bool is_switch = false;
  };

  std::string name;
  std::vector<DType> dtypes;
  DType default_dtype;
  std::vector<Parameter> parameters;
  std::string shape_help = "Such as 4096,4096";

  // Such as "float32, float64".
  std::string DTypeNames() const;
};

// The catalog and the ops that need no input file, by name.
std::vector<MenuItem> Menu();

// MakeRecipe, which also refuses whatever would give InvalidValue(). Errors
// name the flag.
Recipe CheckedRecipe(const MenuItem& item, DType dtype,
                     const Settings& settings);

}  // namespace philox::cli

#endif  // PHILOX_CLI_MENU_H_
