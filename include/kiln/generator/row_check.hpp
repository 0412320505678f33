#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include <kiln/generator/generator.hpp>
#include <kiln/generator/product_model.hpp>
#include <kiln/profiles/key_set.hpp>

namespace kiln::generator {

/// On NVIDIA, limits the registers of any kernel so that this many groups fit a unit. 0 sets no limit.
inline int resident_groups(profiles::parameter_reader& read) { return read.number("resident_groups", 0, 0, 32); }

/// The words of rows for the generator's kinds. Its lists have commas between.
struct row_words {
  std::string kinds;
  std::string families;
  std::string names = "family";
  detail::list<profiles::parameter> parameters;  ///< each once, with the rule that all families keep

  row_words() {
    for (const std::string_view kind : kinds::all) kinds += concat({kind, ","});
    kinds += "products";
    const profiles::profile suits_all{"vector_width=4 item_rows=4 item_cols=4"};
    profiles::parameter_reader read({}, suits_all);
    for (const family& each : generator::families) {
      if (!each.name.empty()) families += concat({families.empty() ? "" : ",", each.name});
      each.read_parameters(read);
    }
    resident_groups(read);
    static_cast<void>(product_costs(read));
    for (profiles::parameter each : read.declared) {
      if (profiles::meet(each.name, names)) continue;
      for (const profiles::parameter& other : read.declared)
        each.is_power_of_two = each.is_power_of_two && (other.name != each.name || other.is_power_of_two);
      names += concat({",", each.name});
      parameters.push_back(each);
    }
  }

  [[noreturn]] static void refuse(std::string_view subject, std::string_view word, std::string_view known) {
    throw profiles::objection{concat({"unknown ", subject, " ", detail::excerpt(word, '\''), "; expected one of ",
                                      detail::replaced(known, ",", ", ")})};
  }

  /// A row may carry the parameters of other families than its own, but no word or value that none of them takes.
  void require_known(profiles::parameter_reader& read) const {
    for (std::string_view rest = read.given.settings; !rest.empty();) {
      const auto [name, value] = read.take_setting(rest);
      const profiles::parameter* known = parameters.begin();
      while (known != parameters.end() && known->name != name) ++known;
      if (known != parameters.end()) {
        read.read(*known);
      } else if (name != "family") {
        refuse("parameter", name, names);
      } else if (value.find(',') != std::string_view::npos || !profiles::meet(value, families)) {
        refuse("family", value, families);
      }
    }
    static_cast<void>(streaming_parameters(read));
  }
};

/// A profiles::row_check. A kind that is none of the generator's is a primitive's, whose rows are judged only where it
/// is used, unless it starts as the generator's do.
inline void check_row(const profiles::key_set& keys, const profiles::profile& settings) {
  static const row_words known;
  // Every rule is strictest for a complex type, and next for any but float, so one type stands for all of a row's.
  ir::element_type type = ir::element_type::float32;
  for (const ir::element_type each : ir::storable_types) {
    const bool is_stricter = ir::is_complex(each) ? !ir::is_complex(type) : type == ir::element_type::float32;
    if (is_stricter && profiles::meet(ir::name_of(each), keys.types)) type = each;
  }
  const family* checked = nullptr;
  for (std::string_view rest = keys.kinds; !rest.empty();) {
    std::string_view kind = profiles::spelling::take_until(rest, ',');
    if (kind == "products") kind = kinds::matrix_product_nn;
    if (std::find(kinds::all.begin(), kinds::all.end(), kind) == kinds::all.end()) {
      for (const char* const start : {"vector_", "matrix_", "rank_", "scalar_", "product"}) {
        if (kind.starts_with(start)) known.refuse("kernel kind", kind, known.kinds);
      }
      continue;
    }
    profiles::parameter_reader read({kind, type}, settings);
    read.require(kinds::is_product(kind) || keys.shapes == "any", {kind, " has only the shape class 'any'"});
    if (checked == nullptr) known.require_known(read);
    if (family_of(settings).starts_with("warp") && !is_on_units(kind))
      read.require(false, {"family ", family_of(settings), " cannot serve ", kind});
    const family& serving = family_for(kind, settings);
    if (profiles::meet("modelled", keys.shapes)) {
      read.require(keys.shapes == "modelled", {"the shape class 'modelled' needs a row to itself"});
      static_cast<void>(modelled_tile(read));
    }
    if (&serving != checked) serving.read_parameters(read);
    checked = &serving;
  }
}

}  // namespace kiln::generator
