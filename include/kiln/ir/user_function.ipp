#pragma once

#include <algorithm>
#include <kiln/detail/text.hpp>
#include <kiln/ir/user_function.hpp>
#include <kiln/types/error.hpp>
#include <memory>
#include <mutex>

namespace kiln::ir {

/// Reads just enough of OpenCL C to find the names that a source declares at file scope.
class source_names {
 public:
  source_names(std::string_view function, std::string_view source) : function_(function), source_(source) {
    detail::list<std::size_t> open_brackets;
    std::string_view last;
    bool is_initialiser = false;
    bool is_directive = false;
    for (std::size_t at = 0; at < source.size(); at = token_end(at)) {
      const std::string_view token = source.substr(at, token_end(at) - at);
      if (token == "\n" && !source.substr(0, at).ends_with('\\') && !source.substr(0, at).ends_with("\\\r"))
        is_directive = false;
      if (is_space(token)) continue;
      if (token == "#") is_directive = true;
      if (is_directive) {
        if (last == "define") macros.push_back(token);
        last = token;
        continue;
      }
      const bool declares = open_brackets.empty() && !is_initialiser && is_name(last) && !last.starts_with("__");
      if (declares && token.find_first_of("([=,;{") == 0 && !macros.contains(last) && last != "struct" &&
          last != "union" && last != "enum")
        declared.push_back(last);
      if (open_brackets.empty()) is_initialiser = token == "=" || (is_initialiser && token != "," && token != ";");
      if (token.find_first_of("([{") == 0) open_brackets.push_back(at);
      if (token.find_first_of(")]}") == 0) {
        if (open_brackets.empty()) refuse(at, detail::concat({"this ", token, " closes nothing"}));
        open_brackets.pop_back();
      }
      last = token;
    }
    if (!open_brackets.empty()) refuse(open_brackets.back(), "this bracket is never closed");
    if (!declared.contains(function)) refuse(0, "the source defines no function of this name");
  }

  /// The source with `suffix` after each name that it declares.
  std::string renamed(std::string_view suffix) const {
    std::string text;
    for (std::size_t at = 0; at < source_.size(); at = token_end(at)) {
      const std::string_view token = source_.substr(at, token_end(at) - at);
      // A lane such as `.x` keeps its name, and the members of the source's own structs are renamed with their uses.
      const bool is_lane = text.ends_with('.') && token.size() <= 2;
      text.append(token).append(declared.contains(token) && !is_lane ? suffix : "");
    }
    return text;
  }

  detail::list<std::string_view> declared;
  detail::list<std::string_view> macros;

 private:
  static constexpr std::string_view word_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

  static bool is_name(std::string_view token) {
    return !token.empty() && word_letters.find(token[0]) <= word_letters.find('_');
  }
  static bool is_space(std::string_view token) {
    return token.find_first_of(" \t\r\n") == 0 || token.starts_with("//") || token.starts_with("/*");
  }

  std::size_t token_end(std::size_t at) const {
    const std::string_view rest = source_.substr(at);
    if (rest.starts_with("//")) return std::min(source_.find('\n', at), source_.size());
    if (rest.starts_with("/*")) {
      if (source_.find("*/", at + 2) == std::string_view::npos) refuse(at, "this comment is never closed");
      return source_.find("*/", at + 2) + 2;
    }
    if (rest[0] == '"' || rest[0] == '\'') {
      std::size_t end = at + 1;
      while (end < source_.size() && source_[end] != rest[0] && source_[end] != '\n')
        end += source_[end] == '\\' ? 2U : 1U;
      return std::min(end + 1, source_.size());
    }
    return std::max(std::min(source_.find_first_not_of(word_letters, at), source_.size()), at + 1);
  }

  [[noreturn]] void refuse(std::size_t at, std::string_view cause) const {
    const std::string_view before = source_.substr(0, at);
    throw build_error(
        detail::concat({function_, ":", 1 + std::count(before.begin(), before.end(), '\n'), ": error: ", cause}),
        std::string(source_));
  }

  std::string_view function_;
  std::string_view source_;
};

struct function_registry {
  struct entry {
    std::string given_source;
    user_function function;
  };

  /// Never destroyed, since plans may outlive every other global.
  KILN_PROCESS_WIDE static function_registry& instance() {
    static auto* const only = new function_registry;
    return *only;
  }

  std::mutex mutex;
  detail::list<std::unique_ptr<entry>> entries;
};

KILN_DECL std::uint16_t number_function(std::string_view name, std::string_view source,
                                        std::initializer_list<element_type> types) {
  constexpr std::size_t longest_source = 1 << 20;
  if (source.size() > longest_source) throw error("the source of a device_function may have at most 1 MiB");
  if (source.find('\0') != std::string_view::npos) throw error("the source of a device_function has a null character");
  function_registry& all = function_registry::instance();
  const std::lock_guard lock(all.mutex);
  for (std::size_t n = 0; n < all.entries.size(); ++n) {
    const user_function& known = all.entries[n]->function;
    if (known.given_name == name && all.entries[n]->given_source == source &&
        std::equal(types.begin(), types.end(), known.types.begin(), known.types.end()))
      return static_cast<std::uint16_t>(n);
  }
  if (all.entries.size() > UINT16_MAX) throw error("a process may have at most 65536 different device_functions");

  // The suffix comes from the text, so that a kernel's source is the same in every run.
  std::string identity = detail::concat({name, " ", source});
  for (const element_type type : types) identity += name_of(type);
  const std::string suffix = detail::concat({"_", std::hash<std::string>()(identity)});
  const source_names names(name, source);
  std::string text = detail::concat({"#line 1 \"", name, "\"\n", names.renamed(suffix), "\n\n"});
  for (const std::string_view macro : names.macros) text += detail::concat({"#undef ", macro, "\n"});
  all.entries.push_back(std::make_unique<function_registry::entry>(function_registry::entry{
      std::string(source), {std::string(name), detail::concat({name, suffix}), std::move(text), types}}));
  return static_cast<std::uint16_t>(all.entries.size() - 1);
}

KILN_DECL const user_function& numbered_function(std::uint16_t number) {
  function_registry& all = function_registry::instance();
  const std::lock_guard lock(all.mutex);
  return all.entries[number]->function;
}

}  // namespace kiln::ir
