#include "cli/npy.h"

#include <string>
#include <string_view>

namespace philox::cli {

std::string NpyHeader(const ElementType& type,
                      const std::vector<uint64_t>& shape) {
  constexpr char kOrder = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? '>' : '<';
  const char kind =
      type.dtype == DType::kBFloat16 ? 'V' : NameOf(type.dtype)[0];
  std::string fields = "{'descr': '";
  fields += {type.size == 1 ? '|' : kOrder, kind};
  fields += std::to_string(type.size) + "', 'fortran_order': False, 'shape': (";
  for (size_t i = 0; i < shape.size(); ++i) {
    fields += (i == 0 ? "" : ", ") + std::to_string(shape[i]);
  }
  fields += shape.size() == 1 ? ",)}" : ")}";  // As Python prints a tuple.

  // Padded, so that the values start at a multiple of 64 bytes.
  std::string header("\x93NUMPY\x01\x00", 8);
  fields.append(63 - (header.size() + 2 + fields.size()) % 64, ' ');
  fields += '\n';
  header += {static_cast<char>(fields.size() % 256),
             static_cast<char>(fields.size() / 256)};
  return header + fields;
}

}  // namespace philox::cli
