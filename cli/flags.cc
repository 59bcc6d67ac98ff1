#include "cli/flags.h"

#include <algorithm>

#include "philox/kernels/registry/arguments.h"

namespace philox::cli {

void ArgumentFlags::AddTo(CLI::App& app, const Schema& schema) {
  const Arguments defaults(schema);
  for (size_t i = 0; i < schema.arguments.size(); ++i) {
    const Argument& argument = schema.arguments[i];
    // --shape is the array's, so a distribution's shape goes by its other name.
    const std::string name = argument.name;
    std::string& flag =
        names_.emplace_back("--" + (name == "shape" ? "alpha" : name));
    const std::string as_in_python = flag;
    std::replace(flag.begin(), flag.end(), '_', '-');
    if (argument.form == Argument::Form::kOutput) continue;
    std::optional<std::string>& text = texts_[flag];
    const std::string spellings =
        flag == as_in_python
            ? flag
            : std::string(flag).append(",").append(as_in_python);
    if (argument.type.dtype == DType::kBool) {
      app.add_flag(spellings, text, argument.limits)->expected(0, 1);
    } else if (!argument.takes_scalar()) {
      app.add_option(spellings, text,
                     std::string("A list, such as 1,2,3. ") + argument.limits);
    } else if (argument.presence == Presence::kRequired && schema.is_op) {
      app.add_option(spellings, text, argument.limits)->required();
    } else {
      app.add_option(spellings, text, argument.limits)
          ->default_str(FormatScalar(schema, defaults.scalars(), i));
    }
  }
}

Schema ArgumentFlags::Rename(Schema schema) const {
  for (size_t i = 0; i < names_.size(); ++i) {
    schema.arguments[i].name = names_[i].c_str();
  }
  return schema;
}

text::Settings ArgumentFlags::Given() const {
  text::Settings settings;
  for (const auto& [flag, text] : texts_) {
    if (text) settings[flag] = *text;
  }
  return settings;
}

}  // namespace philox::cli
