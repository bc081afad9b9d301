#include "emit/layout.h"

#include <vector>

namespace cutocl::emit {
namespace {

constexpr char kOpen = '\x03';
constexpr char kOpenBracketed = '\x04';
constexpr char kClose = '\x05';
constexpr size_t kHangingIndent = 4;
constexpr size_t kDeepestAlignment = 48;

bool is_open(char c) { return c == kOpen || c == kOpenBracketed; }
bool is_break(char c) { return c == kBreak || c == kHangingBreak; }

/// For each mark, the width of the text from it to the next break that is not nested deeper.
std::vector<size_t> measure(std::string_view marked) {
  std::vector<size_t> widths(marked.size());
  std::vector<size_t> stops = {0};  // for each open group, the distance of that break from the end
  size_t distance = 0;
  for (size_t i = marked.size(); i-- > 0;) {
    const char c = marked[i];
    if (c == kClose) {
      stops.push_back(stops.back());
    } else if (is_open(c)) {
      stops.pop_back();
      widths[i] = distance - stops.back();
    } else if (is_break(c)) {
      widths[i] = distance - stops.back();
      stops.back() = ++distance;
    } else {
      ++distance;
    }
  }
  return widths;
}

class Layout {
public:
  Layout(size_t indent, size_t width) : width_(width), text_(indent, ' '), column_(indent) {
    groups_.push_back({indent + kHangingIndent, indent});
  }

  std::string run(std::string_view marked) {
    const std::vector<size_t> widths = measure(marked);
    for (size_t i = 0; i < marked.size(); ++i) {
      if (is_open(marked[i]))
        open(marked[i] == kOpenBracketed, widths[i]);
      else if (marked[i] == kClose)
        groups_.pop_back();
      else if (is_break(marked[i]))
        space(marked[i] == kHangingBreak, widths[i]);
      else
        put(marked[i]);
    }
    return std::move(text_);
  }

private:
  struct Group {
    size_t alignment;
    size_t margin;  // the indentation of the line that it now stands on
  };

  void put(char c) {
    text_ += c;
    ++column_;
  }

  void new_line(size_t indent) {
    text_ += '\n';
    text_.append(indent, ' ');
    column_ = groups_.back().margin = indent;
  }

  [[nodiscard]] size_t hanging() const {
    return std::min(groups_.back().margin + kHangingIndent, kDeepestAlignment);
  }

  void open(bool is_bracketed, size_t width) {
    groups_.push_back({column_, groups_.back().margin});
    if (column_ + width <= width_ || column_ <= kDeepestAlignment)
      return;
    groups_.back().alignment = hanging();
    if (is_bracketed && column_ > hanging() + kHangingIndent)
      new_line(hanging());
  }

  void space(bool is_hanging, size_t width) {
    const size_t indent = is_hanging ? hanging() : groups_.back().alignment;
    const bool helps = is_hanging ? indent + width <= width_ : indent < column_;
    if (column_ + 1 + width > width_ && helps)
      new_line(indent);
    else
      put(' ');
  }

  size_t width_;
  std::string text_;
  size_t column_;
  std::vector<Group> groups_;
};

}  // namespace

std::string group(const std::string &text) { return kOpen + text + kClose; }

std::string bracketed(std::string_view open, const std::string &text, std::string_view close) {
  std::string marked(open);
  marked += text.empty() ? "" : kOpenBracketed + text + kClose;
  return marked.append(close);
}

std::string lay_out(std::string_view marked, size_t indent, size_t width) {
  return Layout(indent, width).run(marked);
}

}  // namespace cutocl::emit
