#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <kiln/generator/product_model.hpp>
#include <kiln/runtime/kernel_choice.hpp>
#include <optional>

namespace kiln::runtime {

/// What the choice of a product's kernels needs of its step.
struct product_facts {
  ir::element_type type = ir::element_type::float32;
  std::array<std::string_view, 2> kinds{};  ///< as it is, and flipped
  std::array<bool, 2> lies_along_depth{};   ///< the left operand, and the right
  bool stores_by_rows = false;
  bool is_symmetric = false;
  bool is_triangle = false;
  bool has_triangular_operand = false;
  bool lies_well = false;  ///< see generator::lie_well

  product_facts() = default;
  KILN_COLD product_facts(const ir::plan& plan, const ir::step& work)
      : type(work.product_type),
        kinds{generator::key_of(plan, work, {}).kind, generator::key_of(plan, work, {.flipped = true}).kind},
        lies_along_depth{!generator::product_operand(plan, work, true).lines_contiguous,
                         !generator::product_operand(plan, work, false).lines_contiguous},
        stores_by_rows(generator::stores_by_rows(plan, work)),
        is_symmetric(generator::is_symmetric_product(plan, work)),
        is_triangle(ir::region_of(work) != ir::triangle::none),
        has_triangular_operand(work.has_triangular_operand()),
        lies_well(generator::lie_well(plan, work)) {}

  bool operator==(const product_facts&) const = default;
};

/// Chooses a product's variant. Where the device has rows of the class `modelled`, it takes the row, the flip and the
/// split for which they predict the least time. Otherwise, or where the user has a row for it, the shape class decides.
class product_chooser {
 public:
  explicit product_chooser(const kernel_chooser& profiles) : profiles_(profiles) {}

  /// Also sets the splits.
  KILN_WARM generator::variant variant_for(const product_facts& facts, accuracy mode, generator::problem& sizes) {
    if (dictated_.splits != 0) return sizes.splits = dictated_.splits, dictated_.chosen;
    const question asked{facts, mode, {sizes.rows, sizes.cols, sizes.depth, sizes.batches, sizes.scratch_limit}};
    const std::uint64_t mixed =
        static_cast<std::uint64_t>((sizes.rows * 8191 + sizes.cols) * 127 + sizes.depth) * 0x9e3779b97f4a7c15U;
    if (answers_.empty()) answers_.resize(std::size_t{1} << answer_bits);
    answer& known = answers_[mixed >> (64 - answer_bits)];
    if (known.asked != asked) known = answered(asked, sizes);
    sizes.splits = known.splits;
    return known.chosen;
  }

  /// Null unless the model chose the variant.
  const profiles::candidate* row_of(const generator::variant& chosen) const {
    return chosen.menu_row < 0 ? nullptr : &menu_[static_cast<std::size_t>(chosen.menu_row)].row;
  }

  /// For the tuner: until `clear`, every product takes this row, with the variant's flip and format.
  void dictate(const profiles::profile& row, generator::variant chosen, std::int64_t splits) {
    if (menu_.empty() || menu_.back().row.parameters != row) menu_.push_back({{row, "dictated"}, {}, {}, false, false});
    chosen.menu_row = static_cast<int>(menu_.size() - 1);
    dictated_ = {{}, chosen, splits};
  }

  /// Takes the variant's row off the menu, or puts it back.
  KILN_COLD void strike(const generator::variant& chosen, bool is_struck) {
    if (dictated_.splits != 0) throw profiles::objection{"the row cannot serve; KILN_LOG=1 says why"};
    menu_[static_cast<std::size_t>(chosen.menu_row)].is_struck = is_struck;
    answers_.clear();
  }

  KILN_COLD void clear() {
    answers_.clear();
    menu_.clear();
    sections_.clear();
    residues_ = {};
    dictated_ = {};
  }

 private:
  struct question {
    product_facts facts;
    accuracy mode = accuracy::standard;
    std::array<std::int64_t, 5> sizes{};

    bool operator==(const question&) const = default;
  };

  struct answer {
    question asked;
    generator::variant chosen;
    std::int64_t splits = 0;
  };

  struct entry {
    profiles::candidate row;
    generator::tile_shape tile;
    generator::product_costs costs;
    bool is_direct;
    bool is_warpgroup;
    bool is_struck = false;
  };

  /// The part of the menu that serves one kind and type.
  struct section {
    std::string_view kind;
    ir::element_type type;
    std::size_t first;
    std::size_t end;
    unsigned users_shapes;  ///< a bit for each shape class that an external row serves
  };

  struct residue_offer {
    int row = -1;
    int least_side = 0;
  };

  static constexpr unsigned answer_bits = 8;

  section section_for(std::string_view kind, ir::element_type type) {
    for (const section& each : sections_) {
      if (each.type == type && each.kind == kind) return each;
    }
    return added_section(kind, type);
  }

  /// Costs compare only if they were fitted together. So external rows for a type replace all its embedded ones, and
  /// those of a device replace those of its architecture.
  KILN_COLD section added_section(std::string_view kind, ir::element_type type) {
    const auto rows_for = [&](profiles::shape_class shape) {
      return profiles::candidates(profiles_.identity, {kind, type, shape}, profiles_.external, {}, true);
    };
    section made{kind, type, menu_.size(), 0, 0};
    const detail::list<profiles::candidate> rows = rows_for(profiles::shape_class::modelled);
    bool has_external = false;
    for (const std::string_view any_kind : generator::kinds::all) {
      if (!generator::kinds::is_product(any_kind) || profiles_.external.layers().empty()) continue;
      for (const profiles::candidate& row : profiles::candidates(
               profiles_.identity, {any_kind, type, profiles::shape_class::modelled}, profiles_.external, {}, true))
        has_external = has_external || row.is_external;
    }
    for (const profiles::candidate& row : rows) {
      if (row.is_external != has_external || row.level != rows.front().level) break;
      profiles::parameter_reader read({kind, type}, row.parameters);
      const std::string_view family = generator::family_of(row.parameters);
      menu_.push_back({row, generator::modelled_tile(read), generator::product_costs(read), family == "direct",
                       family == "warpgroup"});
    }
    made.end = menu_.size();
    for (const profiles::shape_row& each : profiles::shape_table) {
      if (each.shape == profiles::shape_class::modelled || profiles_.external.layers().empty()) continue;
      const detail::list<profiles::candidate> own = rows_for(each.shape);
      if (!own.empty() && own.front().is_external) made.users_shapes |= 1U << static_cast<unsigned>(each.shape);
    }
    sections_.push_back(made);
    return made;
  }

  /// The place in the menu of the device's row for residues, or -1 if it has none that pays.
  int residue_row(ir::element_type type, const generator::problem& sizes) {
    if (ir::real_type(type) != ir::element_type::float64) return -1;
    std::optional<residue_offer>& offer = residues_[ir::is_complex(type) ? 1 : 0];
    if (!offer) offer = residue_offer_for(type);
    const bool pays = offer->row >= 0 && generator::residues_pay(sizes, type, offer->least_side);
    return pays && !menu_[static_cast<std::size_t>(offer->row)].is_struck ? offer->row : -1;
  }

  KILN_COLD residue_offer residue_offer_for(ir::element_type type) {
    const profiles::profile_key key{generator::kinds::residue_product, type};
    for (const profiles::candidate& row : profiles::candidates(profiles_.identity, key, profiles_.external, {}, true)) {
      profiles::parameter_reader read(key, row.parameters);
      try {
        const int least_side = generator::residue_parameters(read).least_side;
        menu_.push_back({row, {}, {}, false, false});
        return {static_cast<int>(menu_.size() - 1), least_side};
      } catch (const profiles::objection& unfit) {
        log({"passing over the ", row.origin, " for ", key.kind, ": ", unfit.reason});
      }
    }
    return {};
  }

  answer answered(const question& asked, const generator::problem& sizes) {
    using generator::unit_format;
    const product_facts& facts = asked.facts;
    generator::variant by_class =
        generator::product_variant(sizes, facts.stores_by_rows, profiles_.identity.type == profiles::device_type::cpu);
    by_class.mirrored = facts.is_symmetric && generator::mirroring_pays(sizes);
    const bool has_units = profiles_.commands.device.compute_major != 0;
    if (has_units) by_class.format = generator::unit_format_for(facts.type, asked.mode, sizes);
    by_class.is_long = (by_class.format == unit_format::split || by_class.format == unit_format::rounded) &&
                       static_cast<double>(sizes.rows * sizes.cols) * static_cast<double>(sizes.depth) >= 1.2e10;
    answer best{asked, by_class};

    const section units = section_for(generator::kinds::matrix_unit_product, facts.type);
    const unsigned own_shape = 1U << static_cast<unsigned>(by_class.shape);
    const bool has_packed_form = by_class.format != unit_format::none;
    if ((section_for(facts.kinds[by_class.flipped ? 1 : 0], facts.type).users_shapes & own_shape) != 0 ||
        (has_packed_form && (units.users_shapes & own_shape) != 0))
      return best;

    // A triangle's lines would not pass the guard.
    if (asked.mode != accuracy::strict && !facts.has_triangular_operand) {
      if (const int row = residue_row(facts.type, sizes); row >= 0)
        return {asked,
                {profiles::shape_class::large, facts.stores_by_rows, unit_format::residues, by_class.mirrored, row},
                1};
    }

    const std::int64_t deep_lines =
        (facts.lies_along_depth[0] ? sizes.rows : 0) + (facts.lies_along_depth[1] ? sizes.cols : 0);
    double least_ns = 0;
    const auto weigh = [&](const section& rows, bool flipped, bool on_units) {
      for (std::size_t n = rows.first; n < rows.end; ++n) {
        const entry& each = menu_[n];
        const unit_format format = !on_units        ? unit_format::none
                                   : each.is_direct ? generator::direct_format_for(facts.type, asked.mode, sizes.depth)
                                                    : by_class.format;
        // Only the family `direct` writes as fast against the destination's grain.
        const bool may_flip = each.is_direct && each.tile.rows != each.tile.cols;
        if (each.is_struck || (on_units && format == unit_format::none) ||
            (flipped != facts.stores_by_rows && !may_flip))
          continue;
        const bool in_place = format == unit_format::doubles && each.is_warpgroup && facts.lies_well;
        const generator::prediction time = generator::best_split(
            {flipped ? sizes.cols : sizes.rows, flipped ? sizes.rows : sizes.cols, sizes.depth, sizes.batches,
             sizes.compute_units, static_cast<std::int64_t>(ir::size_of(facts.type)),
             facts.is_triangle || by_class.mirrored, on_units && !each.is_direct && !in_place, deep_lines},
            each.tile, each.costs);
        if (best.splits != 0 && time.ns >= least_ns) continue;
        least_ns = time.ns;
        best.splits = time.splits;
        // The class `large` leaves out the code for splits.
        const bool is_whole = time.splits == 1 && !each.is_direct;
        best.chosen = {is_whole ? profiles::shape_class::large : profiles::shape_class::deep,
                       flipped,
                       format,
                       by_class.mirrored,
                       static_cast<int>(n),
                       by_class.is_long && on_units && !each.is_direct};
      }
    };
    for (const bool flipped : {facts.stores_by_rows, !facts.stores_by_rows}) {
      weigh(section_for(facts.kinds[flipped ? 1 : 0], facts.type), flipped, false);
      if (has_units) weigh(units, flipped, true);
    }
    return best;
  }

  const kernel_chooser& profiles_;
  detail::list<answer> answers_;  ///< by a hash of the sizes, since the model takes longer than a launch
  detail::list<entry> menu_;
  detail::list<section> sections_;
  std::array<std::optional<residue_offer>, 2> residues_;  ///< for real and for complex doubles
  answer dictated_;
};

}  // namespace kiln::runtime
