// The files in fixtures/ are those of the release that each test names, and every later release must open them. Never
// write them again: a new version of a format gets new files beside them.

#include <bit>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include <kiln/files.hpp>
#include <kiln/profiles/profile_reader.hpp>
#include <kiln/sparse.hpp>

#include "support/catch.hpp"

namespace api_saved_files {

std::string fixture(const std::string& name) { return KILN_FIXTURE_DIR "/" + name; }

TEST_CASE("a real matrix of release 1 opens from every format, bit for bit") {
  using limits = std::numeric_limits<double>;
  const std::vector<double> by_rows{
      1, -0.1, 1.0 / 3, -0.0, limits::max(), limits::denorm_min(), -limits::infinity(), limits::quiet_NaN()};
  for (const char* const name : {"real.mtx", "real.npy", "real_by_rows.npy", "real.csv", "real.tsv", "real.txt"}) {
    const auto A = kiln::load<kiln::matrix<double, kiln::row_major>>(fixture(name));
    CAPTURE(name);
    REQUIRE(A.rows() == 2);
    REQUIRE(A.cols() == 4);
    const std::vector<double> values = A.to_host();
    for (std::size_t n = 0; n + 1 < values.size(); ++n) {
      CAPTURE(n);
      CHECK(std::bit_cast<std::uint64_t>(values[n]) == std::bit_cast<std::uint64_t>(by_rows[n]));
    }
    CHECK(std::isnan(values.back()));
  }
}

TEST_CASE("complex, integer, half and empty arrays of release 1 open") {
  using complex = std::complex<float>;
  for (const char* const name : {"complex.mtx", "complex.npy", "complex.csv"}) {
    const auto Z = kiln::load<kiln::matrix<complex>>(fixture(name));
    CAPTURE(name);
    CHECK(Z.rows() == 2);
    CHECK(Z.to_host() == std::vector<complex>{{1.5F, -2}, {0, 1}, {0.1F, 1e-30F}, {-3e20F, 0}});
  }
  for (const char* const name : {"integer.mtx", "integer.npy", "integer.csv"}) {
    CAPTURE(name);
    CHECK(kiln::load<kiln::vector<std::int64_t>>(fixture(name)).to_host() ==
          std::vector<std::int64_t>{INT64_MIN, 0, 9'007'199'254'740'993, INT64_MAX});
  }
  const std::vector<kiln::half> halves = kiln::load<kiln::vector<kiln::half>>(fixture("half.npy")).to_host();
  CHECK(std::vector<float>(halves.begin(), halves.end()) == std::vector<float>{-1.5F, 65504, 0x1p-24F});
  const auto none = kiln::load<kiln::matrix<float>>(fixture("empty.csv"));
  CHECK(none.rows() == 0);
  CHECK(none.cols() == 3);
}

TEST_CASE("a table of release 1 whose first row could be a header opens whole, with the option that the error names") {
  using by_rows = kiln::matrix<double, kiln::row_major>;
  const auto opens_as = [](const std::string& name, const std::vector<double>& values) {
    CAPTURE(name);
    const std::string doubt = kiln::test::message_of<kiln::io_error>([&] { kiln::load<by_rows>(fixture(name)); });
    CHECK(kiln::test::contains(doubt, "text_options::numeric_header to false"));
    const auto A = kiln::load<by_rows>(fixture(name), {.numeric_header = false});
    CHECK(A.rows() == 2);
    CHECK(A.to_host() == values);
  };
  for (const char* const name : {"counting.csv", "counting.tsv", "counting.txt"})
    opens_as(name, {0, 1, 2, 0.5, 1.25, -3});
  opens_as("years.csv", {2019, 2020, 2021, 2022, 7, 8, 9, 1e-7});
}

TEST_CASE("tables of release 1 that only resemble a doubtful one open with no option") {
  const auto values_of = [](const char* name) {
    return kiln::load<kiln::matrix<double, kiln::row_major>>(fixture(name)).to_host();
  };
  CHECK(values_of("whole.csv") == std::vector<double>{0, 1, 2, 1, 5, 6, 2, 7, 8});
  CHECK(values_of("pairs.csv") == std::vector<double>{1, 5, 2, 25, 3, 500});
  for (const char* const name : {"three_decimals.csv", "three_decimals.tsv", "three_decimals.txt"}) {
    CHECK(values_of(name) == std::vector<double>{1.234, 12.125});
  }
}

TEST_CASE("a profile file of release 1 opens, with every parameter, family and word") {
  using namespace kiln::profiles;
  const device_identity card{"nvidia", device_type::gpu, "hopper", "h100"};
  const provenance timed{evidence::measured, "on a made-up device, driver 1.0"};
  const device_identity images{"intel", device_type::gpu};
  const provenance guessed{evidence::estimated, "for a fixture"};

  const std::vector<row> expected{
      {card,
       {"vector_saxpy,matrix_saxpy,rank_update,scalar_reduction,matrix_vector_n,matrix_vector_t", "all", "any"},
       {"vector_width=4 groups_per_unit=3 group_size=256 group_lanes=32 item_vectors=5 item_lines=2"},
       timed},
      {card,
       {"products", "32bit", "medium,large"},
       {"family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=2 tile_depth=32 resident_groups=6"},
       timed},
      {card,
       {"matrix_unit_product", "half,complex_float", "skinny,deep"},
       {"family=warpgroup tile_cols=128 stages=4"},
       timed},
      {card,
       {"matrix_unit_product", "double,complex_double", "any"},
       {"family=warp tile_depth=8 tile_cols=128 stages=3"},
       guessed},
      {images,
       {"matrix_product_nn,matrix_product_nt", "float", "small"},
       {"vector_width=4 family=image item_rows=8 item_cols=4"},
       guessed},
      {images,
       {"matrix_product_tn,matrix_product_tt", "float", "tiny"},
       {"family=image_subgroup group_rows=8 item_cols=16"},
       guessed},
      {{"", device_type::cpu, "avx2"},
       {"products", "64bit", "skinny16,skinny32,skinny64"},
       {"block_rows=96 tile_rows=512 tile_cols=1024"},
       {evidence::inherited, "from nowhere"}},
      {{"amd", device_type::accelerator}, {"vector_saxpy", "int32,int64", "any"}, {}, guessed}};

  const auto rows = read_profiles(fixture("version_1.profile"));
  REQUIRE(rows.size() == expected.size());
  for (std::size_t n = 0; n < rows.size(); ++n) {
    CAPTURE(n);
    CHECK(rows[n] == expected[n]);
  }
  const auto members = [](const row& stated) {
    std::string names;
    for (const kiln::ir::element_type type : kiln::ir::storable_types) {
      if (meet(name_of(type), stated.keys.types)) names.append(name_of(type)).append(" ");
    }
    return names;
  };
  CHECK(members(rows[0]) == "int32 int64 half float double complex_float complex_double ");
  CHECK(members(rows[1]) == "int32 half float ");
  CHECK(members(rows[6]) == "int64 double complex_float ");
  CHECK_NOTHROW(kiln::context(kiln::default_context().device()).load_profiles(fixture("version_1.profile")));
}

TEST_CASE("an archive, a table with a header and a sparse matrix of release 1.1 open, bit for bit") {
  const std::vector<double> by_columns{1, 1.0 / 3, -0.1, 1e300};
  CHECK(kiln::load<kiln::matrix<double>>(fixture("archive.npz"), "A").to_host() == by_columns);
  CHECK(kiln::load<kiln::vector<std::int64_t>>(fixture("archive.npz"), "counts").to_host() ==
        std::vector<std::int64_t>{INT64_MIN, 7});
  CHECK(kiln::load<int>(fixture("archive.npz"), "step") == 120);

  CHECK(kiln::load<kiln::matrix<double>>(fixture("headed.csv")).to_host() == by_columns);
  CHECK(kiln::column_names(fixture("headed.csv")) == std::vector<std::string>{"t", "x, \"y\""});

  const auto S = kiln::load<kiln::sparse_matrix<double>>(fixture("sparse.mtx"));
  const auto [offsets, columns, values] = S.to_csr();
  CHECK(S.cols() == 1'000'000);
  CHECK(offsets == decltype(offsets){0, 1, 1, 3});
  CHECK(columns == decltype(columns){999'999, 0, 5});
  CHECK(values == std::vector<double>{-0.1, 1.0 / 3, 1e300});
}

TEST_CASE("the modelled rows of release 1.1 open, with those of residues and of a primitive") {
  const auto rows = kiln::profiles::read_profiles(fixture("modelled.profile"));
  REQUIRE(rows.size() == 3);
  CHECK(rows[0].parameters.value_of("ragged_mb_ns") == "8");
  CHECK(rows[1].parameters.value_of("least_side") == "2100");
  CHECK(rows[2].keys.kinds == "cholesky_block");
  CHECK_NOTHROW(kiln::context(kiln::default_context().device()).load_profiles(fixture("modelled.profile")));
}

}  // namespace api_saved_files
