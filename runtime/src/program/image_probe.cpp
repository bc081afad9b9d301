// Each point lies off the texels' centres on one axis alone, a quarter of the way between two of
// CUDA's 256 weights. Channels are 0 or 1, so any error in a weight or an address mode shows.
#include <driver_types.h>
#include <texture_types.h>

#include <bit>
#include <cmath>
#include <cstring>
#include <random>

#include "program/known_textures.h"
#include "program/probes.h"

namespace cutocl::runtime {
namespace {

constexpr const char *kSamplingProbe = R"(
__kernel void probe(__global float4 *points, CUTOCL_IMAGE_0 image) {
  float4 at = points[get_global_id(0)];
  ((__global uint4 *)points)[get_global_id(0)] = CUTOCL_READ_0(image, at.x, at.y, at.z);
})";

constexpr size_t kPoints = 256;
constexpr int kWeights = 256;

class ImageProbe {
public:
  explicit ImageProbe(const TextureModes &modes)
      : modes_(modes), size_{7, modes.image_axes > 1 ? 5U : 1U, modes.image_axes > 2 ? 3U : 1U},
        gives_floats_(modes.kind == cudaChannelFormatKindFloat || modes.has_unit_values) {
    const unsigned one = bits_of_one();
    for (size_t i = 0; i < size_[0] * size_[1] * size_[2] * modes.channels; ++i) {
      const unsigned bits = is_set_.emplace_back(random_() % 2) != 0 ? one : 0;
      texels_.append(reinterpret_cast<const char *>(&bits), modes.channel_bytes);
    }
    for (size_t i = 0; i < kPoints; ++i)
      add_point(i % modes.image_axes);
  }

  bool run(const DeviceContext &context, const std::string &source) {
    const ClBuffer image = make_image(context, modes_, size_, texels_.data());
    const ClKernel kernel = image ? build_probe(context, source.c_str()) : ClKernel();
    if (!kernel)
      return false;
    CUTOCL_CALL(clSetKernelArg, kernel, 1, sizeof(cl_mem), static_cast<const void *>(image.list()));
    run_probe(context, kernel, std::as_writable_bytes(std::span(points_)), kPoints, nullptr);
    for (size_t i = 0; i < kPoints; ++i)
      for (int channel = 0; channel < modes_.channels; ++channel)
        if (!agrees(points_[i].at(channel), wanted_[i].at(channel)))
          return false;
    return true;
  }

private:
  /// Unfiltered floats must keep all their bits, as those of a subnormal number.
  [[nodiscard]] unsigned bits_of_one() const {
    if (modes_.kind == cudaChannelFormatKindFloat)
      return modes_.channel_bytes == 2 ? 0x3c00
             : modes_.is_filtered      ? std::bit_cast<unsigned>(1.0F)
                                       : 1;
    const int sign_bits = modes_.kind == cudaChannelFormatKindSigned ? 1 : 0;
    return modes_.has_unit_values ? (1U << (8 * modes_.channel_bytes - sign_bits)) - 1 : 1;
  }

  [[nodiscard]] bool agrees(float found, float wanted) const {
    if (gives_floats_ && bits_of_one() != 1)
      return std::abs(found - wanted) < 1.0F / (16 * kWeights);
    return std::bit_cast<unsigned>(found) == static_cast<unsigned>(wanted);
  }

  [[nodiscard]] float channel_at(std::array<int, 3> at, size_t axis, int channel) const {
    const auto side = static_cast<int>(size_.at(axis));
    const int mode = modes_.address_modes % 4,
              period = (mode == cudaAddressModeWrap ? 1 : 2) * side;
    int &index = at.at(axis);
    if (mode == cudaAddressModeBorder && (index < 0 || index >= side))
      return 0;
    index = mode == cudaAddressModeClamp ? std::clamp(index, 0, side - 1)
                                         : (index + 4 * period) % period;
    index = index < side ? index : period - 1 - index;
    return is_set_.at(((at[2] * size_[1] + at[1]) * size_[0] + at[0]) * modes_.channels + channel);
  }

  void add_point(size_t axis) {
    std::array<int, 3> low = {};
    std::array<float, 4> point = {}, wanted = {};
    const auto step = static_cast<int>(random_() % (2 * kWeights));
    const float fraction = (static_cast<float>(step) + 0.5F) / (2 * kWeights);
    for (size_t each = 0; each < low.size(); ++each) {
      const auto side = static_cast<int>(size_.at(each));
      low.at(each) = each == axis ? static_cast<int>(random_() % (3 * side)) - side
                                  : static_cast<int>(random_() % side);
      point.at(each) = (static_cast<float>(low.at(each)) + 0.5F + (each == axis ? fraction : 0)) /
                       static_cast<float>(modes_.has_unit_coordinates ? side : 1);
    }
    std::array<int, 3> high = low;
    ++high.at(axis);
    const float weight =
        modes_.is_filtered ? std::round(fraction * kWeights) / kWeights : std::round(fraction);
    for (int channel = 0; channel < modes_.channels; ++channel)
      wanted.at(channel) =
          std::lerp(channel_at(low, axis, channel), channel_at(high, axis, channel), weight);
    points_.push_back(point);
    wanted_.push_back(wanted);
  }

  const TextureModes modes_;
  const std::array<size_t, 3> size_;
  const bool gives_floats_;
  std::minstd_rand random_;
  std::vector<std::uint8_t> is_set_;
  std::string texels_;
  std::vector<std::array<float, 4>> points_, wanted_;
};

}  // namespace

bool samples_as_cuda(const DeviceContext &context, const TextureModes &modes) {
  const std::string source = textures_prologue({&modes, 1}) + kSamplingProbe;
  return kept_verdict(context, source, [&] { return ImageProbe(modes).run(context, source); });
}

}  // namespace cutocl::runtime
