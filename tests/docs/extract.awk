# Prints the blocks of one language in a Markdown file as a program. Includes
# go first. `cpp` blocks are statements, which become main(); `cuda` blocks are
# definitions, which are only compiled.

$0 == "```" { inside = 0 }
inside && /^#include/ { includes = includes $0 "\n"; next }
inside { code = code $0 "\n" }
$0 == "```" language { inside = 1 }

END {
  if (code == "") exit 1
  print "#undef NDEBUG\n#include <cassert>\n#include <vector>\n" includes
  print language == "cpp" ? "int main() {\n" code "}" : code
}
