# Prints the blocks of one language in a Markdown file as a program. Includes
# and structs go first. The rest of `cpp` blocks is statements, which become
# main(); `cuda` blocks are definitions, which are only compiled.

$0 == "```" { inside = 0 }
inside && /^#include/ { includes = includes $0 "\n"; next }
inside && /^struct .*\{$/ { in_struct = 1 }
in_struct { structs = structs $0 "\n"; in_struct = $0 != "};"; next }
inside { code = code $0 "\n" }
$0 == "```" language { inside = 1 }

END {
  if (code == "") exit 1
  print "#undef NDEBUG\n#include <cassert>\n#include <vector>\n" includes structs
  print language == "cpp" ? "int main() {\n" code "}" : code
}
