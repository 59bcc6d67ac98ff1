#include "philox/kernels/ops/sphere/schema.h"

#include <vector>

#include "philox/internal/modules.h"
#include "philox/kernels/registry/describe.h"

namespace philox::internal {
namespace {

template <typename T>
struct SphereArguments {
  static constexpr const char* kName = "sphere";
  static constexpr const char* kDoc =
      "Uniform points on the unit sphere, with `dim` coordinates. The shape is "
      "size + (dim,).";
  static constexpr const char* kMethod = "normals over their length";
  static constexpr const char* kAccuracy =
      "that of the normals, and 4 ULP of the length";
  static constexpr int kValuesPerBlock = philox::kValuesPerBlock<Normal<T>>;
  using Value = T;

  uint64_t dim = 1;

  template <typename Visit>
  void Parameters(Visit& visit) {
    visit("dim", dim,
          Required(Limits<uint64_t>{1, uint64_t{1} << 31, "from 1 to 2^31"}));
  }
};

template <typename T>
struct BallArguments : SphereArguments<T> {
  static constexpr const char* kName = "ball";
  static constexpr const char* kDoc =
      "Uniform points in the unit ball, with `dim` coordinates. The shape is "
      "size + (dim,).";
  static constexpr const char* kMethod =
      "a sphere of two more coordinates, less those";
};

void TakeDimension(Schema& schema) {
  schema.arguments[0].form = Argument::Form::kScalar;
  schema.shape.event_size =
      [](const Arguments& arguments) -> std::optional<uint64_t> {
    // An output is made with this size, so a bad one is refused first.
    arguments.Check();
    return FromBytes<SphereArguments<float>>(arguments.scalars()).dim;
  };
}

}  // namespace

template <>
std::vector<Schema> SchemasOf<SphereOp>() {
  std::vector<Schema> schemas =
      DescribeOp<SphereArguments>(FloatTypes{}, TakeDimension);
  for (const Schema& ball :
       DescribeOp<BallArguments>(FloatTypes{}, TakeDimension)) {
    schemas.push_back(ball);
  }
  return schemas;
}

}  // namespace philox::internal
