#pragma once

#include <cstdlib>
#include <kiln/detail/text.hpp>
#include <string>
#include <string_view>

namespace kiln::opencl {

/// NVIDIA's log ignores `#line`, and counts from the top of the source. This gives each of its places as the last
/// `#line 1 "name"` before it would.
inline std::string with_named_lines(std::string log, std::string_view source) {
  constexpr std::string_view mark = "<kernel>:";
  constexpr std::string_view directive = "#line 1 \"";
  for (std::size_t at = log.find(mark); at != std::string::npos; at = log.find(mark, at + 1)) {
    char* end = nullptr;
    const long wanted = std::strtol(log.c_str() + at + mark.size(), &end, 10);
    std::string place;
    std::string_view rest = source;
    for (long line = 1; line < wanted && rest.find('\n') != std::string_view::npos; ++line) {
      const std::string_view text = rest.substr(0, rest.find('\n'));
      if (text.starts_with(directive) && text.ends_with('"'))
        place = detail::concat({text.substr(directive.size(), text.size() - directive.size() - 1), ":", wanted - line});
      rest.remove_prefix(text.size() + 1);
    }
    if (!place.empty()) log.replace(at, static_cast<std::size_t>(end - log.c_str()) - at, place);
  }
  return log;
}

}  // namespace kiln::opencl
