// NVRTC's calls.
#include <cuda.h>

#include <algorithm>

#include "compiler.h"
#include "names.h"

using namespace cutocl::nvrtc;

struct _nvrtcProgram {
  Sources sources;
  Names names;
  bool was_compiled = false;
  Compiled result;
};

namespace {

constexpr int kArchitectures[] = {50, 52, 60, 61, 70, 75, 80, 86, 87, 89, 90};

void require(bool condition, nvrtcResult otherwise = NVRTC_ERROR_INVALID_INPUT) {
  if (!condition)
    throw Failure{otherwise};
}

/// The frame of a call. What a failure has to say becomes the program's log.
template <class Body> nvrtcResult with_program(nvrtcProgram program, const Body &body) {
  if (!program)
    return NVRTC_ERROR_INVALID_PROGRAM;
  try {
    body();
    return NVRTC_SUCCESS;
  } catch (const Failure &failure) {
    program->result.log += failure.log;
    return failure.result;
  } catch (const std::bad_alloc &) {
    return NVRTC_ERROR_OUT_OF_MEMORY;
  } catch (const std::exception &error) {
    program->result.log += std::string("cutocl: ") + error.what() + '\n';
    return NVRTC_ERROR_INTERNAL_ERROR;
  }
}

nvrtcResult give_size(nvrtcProgram program, std::string Compiled::*text, size_t *size) {
  return with_program(program, [&] {
    require(size != nullptr);
    *size = (program->result.*text).size() + 1;
  });
}

nvrtcResult give_text(nvrtcProgram program, std::string Compiled::*text, char *buffer) {
  return with_program(program, [&] {
    require(buffer != nullptr);
    const std::string &found = program->result.*text;
    std::copy_n(found.c_str(), found.size() + 1, buffer);
  });
}

}  // namespace

const char *nvrtcGetErrorString(nvrtcResult result) {
  static constexpr const char *kNames[] = {"NVRTC_SUCCESS",
                                           "NVRTC_ERROR_OUT_OF_MEMORY",
                                           "NVRTC_ERROR_PROGRAM_CREATION_FAILURE",
                                           "NVRTC_ERROR_INVALID_INPUT",
                                           "NVRTC_ERROR_INVALID_PROGRAM",
                                           "NVRTC_ERROR_INVALID_OPTION",
                                           "NVRTC_ERROR_COMPILATION",
                                           "NVRTC_ERROR_BUILTIN_OPERATION_FAILURE",
                                           "NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION",
                                           "NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION",
                                           "NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID",
                                           "NVRTC_ERROR_INTERNAL_ERROR"};
  return static_cast<size_t>(result) < std::size(kNames) ? kNames[result] : "NVRTC_ERROR unknown";
}

nvrtcResult nvrtcVersion(int *major, int *minor) {
  if (!major || !minor)
    return NVRTC_ERROR_INVALID_INPUT;
  *major = CUDA_VERSION / 1000;
  *minor = CUDA_VERSION % 1000 / 10;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetNumSupportedArchs(int *count) {
  if (!count)
    return NVRTC_ERROR_INVALID_INPUT;
  *count = std::size(kArchitectures);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetSupportedArchs(int *architectures) {
  if (!architectures)
    return NVRTC_ERROR_INVALID_INPUT;
  std::ranges::copy(kArchitectures, architectures);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name,
                               int headerCount, const char *const *headers,
                               const char *const *headerNames) {
  if (!program)
    return NVRTC_ERROR_INVALID_PROGRAM;
  _nvrtcProgram made;
  return with_program(&made, [&] {
    require(source && headerCount >= 0 && (headerCount == 0 || (headers && headerNames)));
    made.sources = {name ? name : "", source};
    for (int i = 0; i < headerCount; ++i) {
      require(headers[i] && headerNames[i]);
      made.sources.headers.emplace(headerNames[i], headers[i]);
    }
    *program = new _nvrtcProgram(std::move(made));
  });
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program) {
  if (!program || !*program)
    return NVRTC_ERROR_INVALID_PROGRAM;
  delete *program;
  *program = nullptr;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char *expression) {
  return with_program(program, [&] {
    require(expression != nullptr);
    require(!program->was_compiled, NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION);
    program->names.try_emplace(expression);
  });
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int optionCount, const char *const *options) {
  return with_program(program, [&] {
    require(optionCount >= 0 && (optionCount == 0 || options) &&
            std::count(options, options + optionCount, nullptr) == 0);
    program->was_compiled = true;
    program->result = {};
    Sources sources = program->sources;
    sources.text += name_markers(program->names);
    program->result = compile(sources, {options, options + optionCount});
    find_symbols(program->names, program->result.image);
  });
}

nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char *expression, const char **symbol) {
  return with_program(program, [&] {
    require(expression && symbol);
    require(!program->result.image.empty(), NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION);
    const auto found = program->names.find(expression);
    require(found != program->names.end() && !found->second.empty(),
            NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID);
    *symbol = found->second.c_str();
  });
}

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t *size) {
  return give_size(program, &Compiled::log, size);
}

nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char *log) {
  return give_text(program, &Compiled::log, log);
}

nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t *size) {
  return give_size(program, &Compiled::image, size);
}

nvrtcResult nvrtcGetPTX(nvrtcProgram program, char *image) {
  return give_text(program, &Compiled::image, image);
}

nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t *size) {
  return nvrtcGetPTXSize(program, size);
}

nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char *image) { return nvrtcGetPTX(program, image); }
