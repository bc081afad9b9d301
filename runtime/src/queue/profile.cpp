// Turns OpenCL's profiling events into Chrome's trace format.
#include "queue/profile.h"

#include <cerrno>
#include <cstdio>
#include <cstring>

namespace cutocl::runtime {
namespace {

std::string quoted(std::string_view text) {
  std::string result = "\"";
  for (const char character : text) {
    if (character == '"' || character == '\\')
      result += '\\';
    result += character;
  }
  return result + '"';
}

/// With an exponent, because the program's locale may not write a decimal point.
std::string microseconds(cl_ulong nanoseconds) {
  return concat(static_cast<cl_long>(nanoseconds), "e-3");
}

}  // namespace

cl_event *Profile::add(int device, unsigned stream, const char *category, std::string_view name) {
  pending_.push_back({concat(R"("ph":"X","name":)", quoted(name), R"(,"cat":)", quoted(category),
                             R"(,"pid":)", device, R"(,"tid":)", stream)});
  return pending_.back().event.out();
}

void Profile::collect() {
  while (!pending_.empty() && (!pending_.front().event || is_complete(pending_.front().event))) {
    const Command command = std::move(pending_.front());
    pending_.pop_front();
    if (!command.event)  // it could not be queued
      continue;
    const cl_ulong start = event_time(command.event, CL_PROFILING_COMMAND_START);
    const cl_ulong end = event_time(command.event, CL_PROFILING_COMMAND_END);
    if (entries_.empty())
      origin_ = start;
    entries_ += concat(entries_.empty() ? "\n{" : ",\n{", command.fields, R"(,"ts":)",
                       microseconds(start - origin_), R"(,"dur":)", microseconds(end - start), "}");
  }
}

void Profile::write() {
  if (path_.empty())
    return;
  std::FILE *file = std::fopen(path_.c_str(), "w");
  const bool is_written =
      file && std::fprintf(file, "{\"traceEvents\":[%s\n]}\n", entries_.c_str()) > 0;
  if ((file && std::fclose(file) != 0) || !is_written)
    say(concat("cannot write the profile '", path_, "': ", std::strerror(errno)));
}

}  // namespace cutocl::runtime
