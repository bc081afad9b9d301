// The one place where a device's features and faults become build options.
#include "core/build_options.h"

#include "core/context.h"
#include "core/properties.h"

namespace cutocl::runtime {
namespace {

bool is_offered(const Device &device, std::string_view option) {
  if (option == "-cl-fp32-correctly-rounded-divide-sqrt")
    return device.optional_info<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG) &
           CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
  return !option.starts_with("-cl-nv-") || device.driver == Driver::Nvidia;
}

}  // namespace

std::string device_options(const Context &context) {
  // Some drivers print their count of warnings among the program's own messages.
  std::string options = "-cl-std=CL1.2 -w";
  if (context.device.driver == Driver::Nvidia) {
    const cudaDeviceProp prop = properties_of(context.device);
    options += concat(" -DCUTOCL_NVIDIA -DCUTOCL_NVIDIA_ARCH=", 10 * prop.major + prop.minor);
  }
  return options;
}

std::string module_options(const Context &context, const module::Description &module) {
  std::string options;
  for (const std::string &option : module.build_options)
    if (is_offered(context.device, option))
      options += " " + option;
  return options;
}

}  // namespace cutocl::runtime
