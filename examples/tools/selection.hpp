#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <CLI/CLI.hpp>

#include <kiln/expr/facts.hpp>
#include <kiln/generator/generator.hpp>
#include <kiln/generator/primitive.hpp>
#include <kiln/profiles/profile_reader.hpp>

// How a tool's command line names a device and some work.
namespace kiln::tools {

/// One for each header in kiln/primitives. CMake writes the table.
std::span<const generator::primitive_entry* const> known_primitives();

/// Null if `kind` names none.
inline const generator::primitive_entry* primitive_named(std::string_view kind) {
  for (const generator::primitive_entry* each : known_primitives()) {
    if (each->name == kind) return each;
  }
  return nullptr;
}

// Lists of words have commas between, as in a profile file.

inline std::string expression_kinds() {
  std::string words;
  for (const std::string_view kind : generator::kinds::all) words.append(words.empty() ? "" : ",").append(kind);
  return words;
}

/// The generator's other kinds. As with a primitive, their rows are judged only where they are used.
inline constexpr std::string_view special_kinds = "sparse_product,residue_product";

inline std::string primitive_kinds() {
  std::string words;
  for (const generator::primitive_entry* each : known_primitives())
    words.append(words.empty() ? "" : ",").append(each->name);
  return words;
}

/// The work in `keys` that exists. Only products have shape classes, primitives take only their own types,
/// and sweeps only real floating ones.
inline std::vector<profiles::profile_key> keys_in(const profiles::key_set& keys) {
  std::vector<std::string_view> kinds(generator::kinds::all.begin(), generator::kinds::all.end());
  kinds.insert(kinds.end(), {generator::kinds::sparse_product, generator::kinds::residue_product});
  for (const generator::primitive_entry* each : known_primitives()) kinds.emplace_back(each->name);
  std::vector<profiles::profile_key> found;
  for (const std::string_view kind : kinds) {
    if (!profiles::meet(kind, keys.kinds)) continue;
    for (const ir::element_type type : ir::storable_types) {
      if (primitive_named(kind) != nullptr && !profiles::meet(ir::name_of(type), primitive_named(kind)->types))
        continue;
      // Scans of these take the rows of wider types.
      if (generator::is_scan(kind) && expr::summed(type) != type) continue;
      if (generator::is_sweep(kind) && (!ir::is_floating(type) || ir::is_complex(type))) continue;
      if (generator::is_sparse(kind) && !profiles::meet(ir::name_of(type), generator::primitive::types)) continue;
      if (kind == generator::kinds::residue_product && ir::real_type(type) != ir::element_type::float64) continue;
      for (const profiles::shape_row& each : profiles::shape_table) {
        const bool exists = generator::kinds::is_product(kind) || each.shape == profiles::shape_class::any;
        if (exists && keys.contains({kind, type, each.shape})) found.push_back({kind, type, each.shape});
      }
    }
  }
  return found;
}

inline std::span<const profiles::default_row> default_rows_of(std::string_view kind) {
  if (generator::is_sparse(kind)) return generator::sparse_product_routine::default_rows;
  const generator::primitive_entry* const entry = primitive_named(kind);
  return entry == nullptr ? std::span<const profiles::default_row>() : entry->default_rows;
}

/// Whether a device with no row for the kind does the work in another way.
inline bool is_optional(std::string_view kind) {
  const generator::primitive_entry* const entry = primitive_named(kind);
  return entry != nullptr ? entry->is_optional
                          : generator::is_on_units(kind) || kind == generator::kinds::residue_product;
}

inline std::string name_of(profiles::profile_key key) { return to_string(profiles::key_set::of(key)); }

/// Adds --kinds, --types and --classes, which take the words of a profile file's columns. `more_kinds` are known too.
inline void add_work_options(CLI::App& app, profiles::key_set& chosen, std::string_view more_kinds = {}) {
  const auto add = [&app](const std::string& flag, const std::string& known, std::string& column) {
    const std::string list = detail::replaced(known, ",", ", ");
    const auto read = [=, &column](const std::vector<std::string>& given) {
      column.clear();
      for (const std::string& word : given) {
        if (!profiles::spelling::contains(detail::concat({",", known, ","}), detail::concat({",", word, ","})))
          throw CLI::ValidationError(flag, detail::concat({detail::printable(word), " is not one of ", list}));
        column.append(column.empty() ? "" : ",");
        column.append(word == "expressions" ? expression_kinds() : word == "primitives" ? primitive_kinds() : word);
      }
    };
    app.add_option_function<std::vector<std::string>>(flag, read, "Any of " + list)->delimiter(',');
  };
  add("--kinds",
      detail::concat({"expressions,products,", expression_kinds(), more_kinds.empty() ? "" : ",", more_kinds,
                      ",primitives,", primitive_kinds()}),
      chosen.kinds);
  add("--types", std::string(profiles::type_words), chosen.types);
  add("--classes", profiles::shape_words(), chosen.shapes);
}

inline void add_device_option(CLI::App& app, std::string& wish) {
  app.add_option("--device", wish, "gpu, cpu, accelerator, an index, or part of a name")->envname("KILN_DEVICE");
}

}  // namespace kiln::tools
