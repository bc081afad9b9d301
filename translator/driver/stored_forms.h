// The files that hold a port's device code. docs/formats.md specifies them.
#pragma once

#include "driver/generate.h"
#include "host/output.h"

#include <array>

namespace cutocl::driver {

inline constexpr const char *kDescriptionSuffix = ".json";
inline constexpr const char *kFormsSuffix = ".forms";
inline constexpr const char *kLibrarySuffix = ".library.h";
inline constexpr const char *kSupportSuffix = ".support.h";
inline constexpr std::array kDeviceSuffixes = {".cl", kDescriptionSuffix, kFormsSuffix,
                                               kLibrarySuffix, kSupportSuffix};

/// C++ that defines the two texts of a module.
std::string define_texts(const std::string &module, DeviceCode code);

/// The same, after a list of the files from which the code was made, whose paths start in the
/// folder of the `.cl` file.
std::string forms_file(const std::string &module, const DeviceCode &code,
                       const std::vector<GeneratedFile> &origins);
/// Empty if the text is no such file.
std::string module_of_forms(std::string_view forms);
/// Whether the forms list a file of that path with another text.
bool was_changed(const GeneratedFile &file, std::string_view forms);

std::string description_file(const module::Description &description);
std::string support_file(const std::string &code);

/// All the files of one translated source, whose paths start with `stem`.
std::vector<GeneratedFile> device_files(const std::string &stem, const std::string &module,
                                        const DeviceCode &code);

}  // namespace cutocl::driver
