#pragma once

#include <string>
#include <string_view>

#include <kiln/generator/functions.hpp>
#include <kiln/generator/kernel_writer.hpp>

namespace kiln::generator {

/// Where a kernel evaluates values: at `width` elements from (i, j) on, the first at a multiple of `width`.
struct position {
  std::string i = "0";  ///< a name or a number, never a sum
  std::string j = "0";
  ir::axis along = ir::axis::i;
  int width = 1;
  std::string end{};  ///< if set, lanes from this index on repeat the last element, and store nothing
  bool flat = false;  ///< i runs through whole matrices as they lie in memory
  std::string k = "inner";

  const std::string& index(ir::axis which) const { return which == ir::axis::i ? i : which == ir::axis::j ? j : k; }

  position one_lane() const {
    position single = *this;
    single.width = 1;
    return single;
  }

  /// The index along the vector of the lane that `repeat` numbers.
  std::string lane_index() const { return concat({"(", index(along), " + $n)"}); }
};

// For 16 bytes at any address. NVIDIA's vstoren writes each lane by itself, which takes up to twice as long.

inline constexpr const char* store_two_lanes = R"(
void store_$T($T x, global $S* to) {
  if ((size_t)to % 16 == 0) *(global $T*)to = x;
  else to[0] = x.lo, to[1] = x.hi;
}
)";

inline constexpr const char* store_four_lanes = R"(
void store_$T($T x, global $S* to) {
  if ((size_t)to % 16 == 0) *(global $T*)to = x;
  else if ((size_t)to % 8 == 0) *(global $S2*)to = x.lo, *(global $S2*)(to + 2) = x.hi;
  else to[0] = x.s0, *(global $S2*)(to + 1) = x.s12, to[3] = x.s3;
}
)";

/// Reads and writes the elements of one load at one position, with the widest instruction that is safe.
class memory_access {
 public:
  /// For an indexed element, `places` is the name of its distances from the array's first, in so many lanes.
  memory_access(kernel_writer& kernel, ir::value_id load, const position& at, std::string places = {}, int lanes = 1)
      : kernel_(kernel),
        load_(load),
        at_(at),
        facts_(kernel.plan.arrays[kernel.plan.values[load].leaf]),
        type_(kernel.plan.values[load].type),
        complex_(ir::is_complex(type_)),
        places_(std::move(places)),
        lanes_(lanes),
        pointer_(kernel.pointer(load, !at.flat && places_.empty())) {}

  const std::string& pointer() const { return pointer_; }

  /// 1 where every lane would read the same element.
  int width() const { return !places_.empty() ? lanes_ : stride(at_.along) == ir::stride_class::zero ? 1 : at_.width; }

  /// A complex value comes as its parts, interleaved.
  std::string read() const {
    if (width() == 1 || (is_whole_vector() && places_.empty())) return read_run(first_lane(), width());
    const bool repeats_last = !at_.end.empty() && places_.empty();
    const std::string lane = repeats_last ? concat({"min((long)", each_lane(), ", ", at_.end, " - 1L)"}) : each_lane();
    std::string by_lanes =
        concat({"(", real_name(type_, reals(width())), ")(\n    ", repeat(read_run(lane, 1), width(), ",\n    "), ")"});
    if (!is_whole_vector() || is_gathered()) return by_lanes;
    return concat({are_neighbours(), " ? ", read_run(first_lane(), width()), " : ", by_lanes});
  }

  /// `value` has the position's width. It must be a name, unless `is_one_store` holds.
  std::string write(const std::string& value, ir::triangle region) const {
    const std::string& first = at_.index(at_.along);
    if (at_.width == 1) return guarded(inside(region, first), write_run(first_lane(), 1, parts(value, "")));

    std::string condition = inside(region, at_.lane_index());
    if (!at_.end.empty()) condition += concat({condition.empty() ? "" : " && ", at_.lane_index(), " < ", at_.end});
    std::string by_lanes = repeat(guarded(condition, write_run(each_lane(), 1, parts(value, ".s$x"))), at_.width, "");
    if (!is_whole_vector()) return by_lanes;

    const std::string all_lanes =
        concat({"(", real_name(type_, reals(at_.width)), ")(",
                repeat(concat({value, ".re.s$x, ", value, ".im.s$x"}), at_.width, ", "), ")"});
    std::string whole = write_run(first_lane(), at_.width, complex_ ? all_lanes : value);
    if (region == ir::triangle::none && places_.empty()) return whole;
    const bool last_lane_decides = (region == ir::triangle::upper) == (at_.along == ir::axis::i);
    const std::string is_whole =
        !places_.empty() ? are_neighbours()
                         : inside(region, last_lane_decides ? concat({first, " + ", at_.width - 1}) : first);
    return fill("if ($is_whole) {\n  $whole\n} else {\n  $by_lanes\n}\n",
                {{"is_whole", is_whole}, {"whole", whole}, {"by_lanes", by_lanes}});
  }

  /// Of the first lane's element.
  std::string address() const { return concat({pointer_, " + ", offset(first_lane())}); }

  bool is_one_store(ir::triangle region) const {
    return !complex_ && (at_.width == 1 || (is_whole_vector() && region == ir::triangle::none && places_.empty()));
  }

 private:
  int reals(int elements) const { return complex_ ? 2 * elements : elements; }

  ir::stride_class stride(ir::axis which) const {
    if (!at_.flat) return kernel_.plan.stride(load_, which);
    const bool moves = which == ir::axis::i && kernel_.plan.values[load_].row != ir::axis::none;
    return moves ? ir::stride_class::unit : ir::stride_class::zero;
  }

  bool is_whole_vector() const { return stride(at_.along) == ir::stride_class::unit && at_.end.empty(); }

  /// Whether its places come from an array, and so are seldom neighbours.
  bool is_gathered() const { return !kernel_.plan.loads({kernel_.plan.values[load_].in[0]}).empty(); }

  std::string first_lane() const {
    return places_.empty() ? at_.index(at_.along) : concat({places_, lanes_ == 1 ? "" : ".s0"});
  }
  std::string each_lane() const {
    return places_.empty() ? at_.lane_index() : concat({places_, lanes_ == 1 ? "" : ".s$x"});
  }
  std::string are_neighbours() const {
    return concat({"all(", places_, " == ", lane_indices(first_lane(), lanes_), ")"});
  }

  /// Only a known address may be cast to a vector's: vloadn is always safe, but some GPUs split it into scalar loads.
  bool may_cast(int elements) const {
    return places_.empty() && facts_.is(at_.flat ? ir::array_facts::starts_aligned : ir::array_facts::aligned) &&
           static_cast<std::size_t>(elements) * ir::size_of(facts_.type) <= 16;
  }

  /// The offset in real numbers of the element whose index along the vector, or whose place, is `lane`.
  std::string offset(const std::string& lane) const {
    std::string sum = kernel_.plan.batched ? concat({"batch * ", pointer_, "_batch_stride"}) : "";
    if (!places_.empty()) sum += concat({sum.empty() ? "" : " + ", lane});
    for (const ir::axis which : {ir::axis::i, ir::axis::j, ir::axis::k}) {
      if (!places_.empty() || stride(which) == ir::stride_class::zero) continue;
      sum += concat({sum.empty() ? "" : " + ", which == at_.along ? lane : at_.index(which)});
      if (stride(which) == ir::stride_class::general) sum += concat({" * ", kernel_writer::stride_of(pointer_, which)});
    }
    if (sum.empty()) return "0";
    return complex_ ? concat({"2L * (", sum, ")"}) : sum;
  }

  std::string access_text(std::string_view plain, std::string_view cast, std::string_view unaligned,
                          std::string_view half, const std::string& lane, int elements,
                          const std::string& value) const {
    const int count = reals(elements);
    const bool is_half = facts_.type == ir::element_type::half;
    return fill(is_half              ? half
                : count == 1         ? plain
                : may_cast(elements) ? cast
                                     : unaligned,
                {{"p", pointer_}, {"at", offset(lane)}},
                {{"T", real_name(type_, count)},
                 {"W", suffix(count)},
                 {"A", count > 1 && may_cast(elements) ? "a" : ""},
                 {"value", value}});
  }

  std::string read_run(const std::string& lane, int elements) const {
    return access_text("$p[$at]", "*(global const $T*)($p + $at)", "vload$W(0, $p + $at)",
                       "vload$A_half$W(0, $p + $at)", lane, elements, "");
  }

  const char* unaligned_store(int elements) const {
    const int count = reals(elements);
    if (!kernel_.tests_alignment || count == 1 || may_cast(elements) || facts_.type == ir::element_type::half ||
        static_cast<std::size_t>(elements) * ir::size_of(facts_.type) != 16)
      return "vstore$W($value, 0, $p + $at);\n";
    const std::string vector = real_name(type_, count);
    kernel_.program.define(concat({"store_", vector}), fill(count == 2 ? store_two_lanes : store_four_lanes,
                                                            {{"T", vector}, {"S", real_name(type_)}}));
    return "store_$T($value, $p + $at);\n";
  }

  std::string write_run(const std::string& lane, int elements, const std::string& value) const {
    return access_text("$p[$at] = $value;\n", "*(global $T*)($p + $at) = $value;\n", unaligned_store(elements),
                       "vstore$A_half$W($value, 0, $p + $at);\n", lane, elements, value);
  }

  std::string parts(const std::string& value, std::string_view lane) const {
    if (!complex_) return concat({value, lane});
    return concat({"(", real_name(type_, 2), ")(", value, ".re", lane, ", ", value, ".im", lane, ")"});
  }

  std::string inside(ir::triangle region, const std::string& lane) const {
    if (region == ir::triangle::none) return {};
    const bool down = at_.along == ir::axis::i;
    return concat({down ? lane : at_.i, region == ir::triangle::upper ? " <= " : " >= ", down ? at_.j : lane});
  }

  static std::string guarded(const std::string& condition, const std::string& statement) {
    return condition.empty() ? statement : concat({"if (", condition, ") ", statement});
  }

  kernel_writer& kernel_;
  ir::value_id load_;
  const position& at_;
  const ir::array_facts& facts_;
  ir::element_type type_;
  bool complex_;
  std::string places_;
  int lanes_;
  std::string pointer_;
};

}  // namespace kiln::generator
