#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <kiln/detail/list.hpp>
#include <kiln/detail/text.hpp>

namespace kiln::io {

/// A name for a message. Unlike `excerpt`, it leaves other scripts readable, so that the name can be copied.
inline std::string shown_name(std::string_view name) {
  constexpr std::size_t longest = 120;
  return detail::concat({"\"", name.substr(0, longest), name.size() > longest ? "...\"" : "\""});
}

/// The first of `names`, for a message.
inline std::string shown_names(const detail::list<std::string>& names) {
  constexpr std::size_t most = 100;
  std::string shown;
  for (std::size_t k = 0; k < names.size() && k < most; ++k)
    shown.append(k == 0 ? "" : ", ").append(shown_name(names[k]));
  return names.size() > most ? detail::concat({shown, " and ", names.size() - most, " more"}) : shown;
}

/// One that occurs twice, or null. It hashes, since a table may have a great many columns.
inline const std::string* find_repeated(const detail::list<std::string>& names) {
  detail::list<const std::string*> seen(2 * names.size());
  for (const std::string& name : names) {
    std::size_t slot = std::hash<std::string>{}(name) % seen.size();
    while (seen[slot] != nullptr && *seen[slot] != name) slot = (slot + 1) % seen.size();
    if (seen[slot] != nullptr) return &name;
    seen[slot] = &name;
  }
  return nullptr;
}

}  // namespace kiln::io
