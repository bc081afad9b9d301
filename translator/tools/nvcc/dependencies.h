// Make's rules for the files that a source includes.
#pragma once

#include "driver/translate.h"
#include "tools/nvcc/request.h"

namespace cutocl::tools::nvcc {

/// For a translated source. The host compiler would name temporary files instead.
std::string dependency_rule(const std::string &object, const Result &result,
                            const DependencyOptions &options);

/// The options with which the host compiler writes the rule of a C or C++ source to `file`.
Command dependency_flags(const std::string &object, const std::string &file,
                         const DependencyOptions &options);

/// The files after the colon of a rule that the host compiler wrote.
Command prerequisites(const std::string &rule);

}  // namespace cutocl::tools::nvcc
