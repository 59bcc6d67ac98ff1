// Writes what comes from the registry: Python's functions, and the table of
// docs/distributions.md. With --check, it fails if they are stale instead.
//
//   ./bazelw run --config=cpu //tools:generate

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "philox/kernels/registry/arguments.h"
#include "philox/kernels/registry/schema.h"

namespace philox {
namespace {

using Texts = std::vector<std::string>;

// python/philox/_numpy_forms.py exports these, with NumPy's signatures.
bool HasNumPyForm(std::string_view name) {
  return name == "integers" || name == "permutation";
}

void AddOnce(const std::string& text, Texts& texts) {
  if (!text.empty() && std::count(texts.begin(), texts.end(), text) == 0) {
    texts.push_back(text);
  }
}

std::string Join(const Texts& texts, const std::string& separator) {
  std::string joined;
  for (const std::string& text : texts) {
    joined.append(joined.empty() ? "" : separator).append(text);
  }
  return joined;
}

std::string PythonParameter(const Schema& schema, size_t index) {
  const Argument& argument = schema.arguments[index];
  const DType dtype = argument.type.dtype;
  std::string declared = argument.name + std::string(": ") +
                         (dtype == DType::kBool     ? "bool"
                          : argument.takes_scalar() ? "Parameter"
                                                    : "Array");
  if (argument.presence == Presence::kRequired) return declared;
  if (argument.presence != Presence::kOptional || !argument.takes_scalar()) {
    return declared + " | None = None";
  }
  std::string value = FormatScalar(schema, Arguments(schema).scalars(), index);
  value[0] = static_cast<char>(std::toupper(value[0]));
  const bool needs_point =
      kRealDTypes.Has(dtype) && value.find_first_of(".e") == std::string::npos;
  return declared + " = " + value + (needs_point ? ".0" : "");
}

// Its first sentence is its first line.
std::string Docstring(const std::string& doc) {
  const size_t end = doc.find(". ");
  if (end == std::string::npos) return R"(    """)" + doc + "\"\"\"\n";
  std::string text = R"(    """)" + doc.substr(0, end + 1) + "\n\n";
  std::string line = "   ";
  std::istringstream words(doc.substr(end + 2));
  for (std::string word; words >> word; line += " " + word) {
    if (line.size() + word.size() < 88) continue;
    text += line + "\n";
    line = "   ";
  }
  return text + line + "\n    \"\"\"\n";
}

std::string PythonFunction(const Schema& schema) {
  Texts parameters = {"state: State"};
  for (const bool keyword_only : {false, true}) {
    for (size_t i = 0; i < schema.arguments.size(); ++i) {
      if (schema.arguments[i].keyword_only != keyword_only) continue;
      if (keyword_only) AddOnce("*", parameters);
      parameters.push_back(PythonParameter(schema, i));
    }
    if (!keyword_only && schema.shape.takes_size) {
      parameters.emplace_back("size: Size = None");
    }
  }
  const std::string name = schema.name;
  return "\n\n@from_registry(\"" + name + "\")\ndef " + name + "(\n    " +
         Join(parameters, ",\n    ") +
         ",\n    **options: Unpack[Options],\n) -> Array:\n" +
         Docstring(schema.doc);
}

std::string PythonModule() {
  Texts exported;
  std::string functions;
  for (const Schema* schema : AllSchemas()) {
    if (schema->method != nullptr && !HasNumPyForm(schema->name)) {
      exported.emplace_back(schema->name);
    }
    functions += PythonFunction(*schema);
  }
  std::sort(exported.begin(), exported.end());
  return R"("""The registry's distributions and ops. tools/generate.cc writes this file."""

from typing import Unpack

from philox._registry import from_registry
from philox._types import Array, Options, Parameter, Size, State

__all__ = [
    ")" + Join(exported, "\",\n    \"") +
         "\",\n]\n" + functions;
}

std::string TypeName(const Schema& schema) {
  if (schema.type_name != nullptr) return schema.type_name;
  std::string name;
  std::istringstream words(schema.name);
  for (std::string word; std::getline(words, word, '_'); name += word) {
    word[0] = static_cast<char>(std::toupper(word[0]));
  }
  return name;
}

std::string TableRow(const Schema& usual) {
  Texts names;
  Texts limits;
  Texts costs;
  for (size_t i = 0; i < usual.arguments.size(); ++i) {
    names.emplace_back(usual.arguments[i].name);
    Texts own;
    for (const DType dtype : usual.dtypes.ToVector()) {
      AddOnce(usual.WithDType(dtype).arguments[i].limits, own);
    }
    if (!own.empty()) {
      limits.push_back("`" + names.back() + "`: " + Join(own, ", else "));
    }
  }
  for (const DType dtype : usual.dtypes.ToVector()) {
    const Schema& schema = usual.WithDType(dtype);
    for (const char* rule : schema.constraints) AddOnce(rule, limits);
    AddOnce(schema.cost.is_one_block
                ? "one block in all"
                : std::to_string(schema.cost.values_per_block),
            costs);
  }
  const Texts cells = {"`" + std::string(usual.name) + "(" + Join(names, ", ") +
                           ")`<br>`" + TypeName(usual) + "`",
                       usual.doc,
                       usual.dtypes.Names(),
                       Join(limits, "<br>"),
                       usual.method,
                       Join(costs, ", "),
                       usual.accuracy};
  std::string row = "|";
  for (const std::string& cell : cells) {
    row += " ";
    for (const char c : cell) {
      row += c == '|' || c == '*' ? std::string{'\\', c} : std::string{c};
    }
    row += " |";
  }
  return row + "\n";
}

// `page` with its table of distributions replaced.
std::string WithTable(std::string page) {
  const std::string head =
      "| Python and C++ | Definition | Types | Limits | Method | `k` | "
      "Accuracy |\n"
      "|---|---|---|---|---|---|---|\n";
  std::string table = head;
  for (const Schema* schema : AllSchemas()) {
    if (schema->method != nullptr) table += TableRow(*schema);
  }
  const size_t start = page.find(head);
  return page.replace(start, page.find("\n\n", start) + 1 - start, table);
}

std::string ReadFile(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

int Generate(bool check) {
  const char* const workspace = std::getenv("BUILD_WORKSPACE_DIRECTORY");
  const std::filesystem::path root =
      check || workspace == nullptr ? "." : workspace;
  int stale = 0;
  const auto update = [&](const char* name, const std::string& text) {
    if (ReadFile(root / name) == text) return;
    std::printf(check ? "%s is stale; run //tools:generate\n" : "wrote %s\n",
                name);
    if (check || !(std::ofstream(root / name) << text << std::flush)) ++stale;
  };
  update("python/philox/_generated.py", PythonModule());
  update("docs/distributions.md",
         WithTable(ReadFile(root / "docs/distributions.md")));
  return stale == 0 ? 0 : 1;
}

}  // namespace
}  // namespace philox

// NOLINTNEXTLINE(bugprone-exception-escape): an error should end the tool.
int main(int argc, char** argv) {
  return philox::Generate(argc > 1 && argv[1] == std::string_view("--check"));
}
