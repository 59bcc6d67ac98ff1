// The flags of `fill` for a schema's arguments.

#ifndef PHILOX_CLI_FLAGS_H_
#define PHILOX_CLI_FLAGS_H_

#include <CLI/CLI.hpp>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "philox/kernels/registry/schema.h"
#include "text/parse.h"

namespace philox::cli {

class ArgumentFlags {
 public:
  // Adds a flag to `app` for each argument. It must not outlive this.
  void AddTo(CLI::App& app, const Schema& schema);

  // `schema` with its arguments named as their flags, so that errors name
  // those.
  Schema Rename(Schema schema) const;

  // The flags that were given, by their names.
  text::Settings Given() const;

 private:
  std::vector<std::string> names_;
  std::map<std::string, std::optional<std::string>> texts_;
};

}  // namespace philox::cli

#endif  // PHILOX_CLI_FLAGS_H_
