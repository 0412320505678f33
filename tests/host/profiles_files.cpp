// The text format, and loading it from files and folders.

#include <array>
#include <cstddef>
#include <filesystem>
#include <iterator>
#include <map>
#include <random>
#include <set>
#include <string>
#include <system_error>
#include <vector>

#include <kiln/generator/row_check.hpp>
#include <kiln/profiles/lookup.hpp>
#include <kiln/profiles/profile_editor.hpp>
#include <kiln/profiles/profile_reader.hpp>
#include <kiln/profiles/profile_writer.hpp>

#include "support/catch.hpp"

namespace profiles_files {

using namespace kiln::profiles;
namespace kinds = kiln::generator::kinds;
using kiln::generator::check_row;
using kiln::ir::element_type;
using kiln::test::contains;
using kiln::test::message_of;

/// Three lines, after which rows may follow.
const std::string preamble = "kiln-profiles 1\ntarget */gpu\nestimated\n";

class scratch_folder {
 public:
  scratch_folder() { std::filesystem::create_directory(path_); }
  scratch_folder(const scratch_folder&) = delete;
  scratch_folder& operator=(const scratch_folder&) = delete;
  ~scratch_folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string path() const { return path_.string(); }
  std::string write(const std::string& name, const std::string& text) const {
    std::string file = (path_ / name).string();
    kiln::io::replace_file(file, text);
    return file;
  }

 private:
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / ("kiln-profiles-" + std::to_string(std::random_device{}()));
};

std::vector<row> listed(const kiln::detail::list<row>& rows) { return {rows.begin(), rows.end()}; }

std::vector<row> parse(const std::string& text) { return listed(parse_profiles(text, "my.profile", check_row)); }

std::string error_of(const std::string& text) {
  return message_of<kiln::io_error>([&] { parse(text); });
}

std::string saxpy_row(int mark) { return "vector_saxpy float any item_vectors=" + std::to_string(mark) + "\n"; }

/// The marks of the rows that `saxpy_row` made, in the ladder's order.
std::vector<int> marks_in(const overlay& external) {
  std::vector<int> marks;
  for (const candidate& next : candidates({"unknown"}, {kinds::vector_saxpy}, external)) {
    if (next.is_external) marks.push_back(std::stoi(std::string(next.parameters.value_of("item_vectors"))));
  }
  return marks;
}

TEST_CASE("A file's rows carry their targets, keys, parameters and provenance", "[profiles]") {
  const std::vector<row> rows = parse(R"(# A comment may come first.
kiln-profiles 1
target NVIDIA / gpu / Hopper / NVIDIA H200  # as the driver spells it
target nvidia/gpu/hopper
measured on NVIDIA H200, driver build #a7f
products 32bit,double large,deep family=tiled group_rows=16  # a remark

target */cpu/avx2
inherited from elsewhere
rank_update all any
)");
  REQUIRE(rows.size() == 3);
  CHECK(rows[0].target == device_identity{"nvidia", device_type::gpu, "hopper", "h200"});
  CHECK(rows[1].target == device_identity{"nvidia", device_type::gpu, "hopper", ""});
  CHECK(rows[2].target == device_identity{"", device_type::cpu, "avx2", ""});
  CHECK(rows[0].source == provenance{evidence::measured, "on NVIDIA H200, driver build #a7f"});
  CHECK(rows[2].source.basis == evidence::inherited);
  CHECK(rows[1].parameters == profile{"family=tiled group_rows=16"});
  CHECK(rows[2].parameters == profile{});

  CHECK(rows[0].keys.contains({kinds::matrix_product_tt, element_type::half, shape_class::deep}));
  CHECK(rows[0].keys.contains({kinds::matrix_product_nn, element_type::float64, shape_class::large}));
  CHECK_FALSE(rows[0].keys.contains({kinds::matrix_unit_product, element_type::half, shape_class::deep}));
  CHECK_FALSE(rows[0].keys.contains({kinds::matrix_product_tt, element_type::int64, shape_class::deep}));
  CHECK_FALSE(rows[0].keys.contains({kinds::matrix_product_tt, element_type::half, shape_class::any}));
  for (const element_type type : kiln::ir::storable_types) CHECK(rows[2].keys.contains({kinds::rank_update, type}));
}

TEST_CASE("A file reads the same however an editor saved it", "[profiles]") {
  const std::string text = preamble + "vector_saxpy,rank_update float any group_size=64\n";
  const std::vector<row> expected = parse(text);
  REQUIRE(expected.size() == 1);
  CHECK(parse("\xef\xbb\xbf" + text) == expected);
  CHECK(parse(text.substr(0, text.size() - 1)) == expected);
  for (const char* line_end : {"\r\n", "\r", "  \n\n  "})
    CHECK(parse(spelling::replaced(text, "\n", line_end)) == expected);
  for (const char* space : {"\t", "   ", "\xc2\xa0"}) CHECK(parse(spelling::replaced(text, " ", space)) == expected);
  CHECK(parse(preamble + "Vector_Saxpy , rank_update FLOAT any Group_Size = 64") == expected);
  CHECK(parse(text + text).size() == 2);
}

TEST_CASE("A bad row gives its line and cause", "[profiles]") {
  const auto refused = [](const std::string& line, const std::string& cause) {
    const std::string message = error_of(preamble + line);
    INFO(message);
    CHECK(message.starts_with("my.profile, line 4: "));
    CHECK(contains(message, cause));
  };
  refused("vector_axpy float any", "unknown kernel kind 'vector_axpy'; expected one of vector_saxpy, ");
  refused("product float any", "unknown kernel kind 'product'");
  refused("vector_saxpy,,rank_update float any", "expected the kind of a kernel, not ''");
  refused("group_size=4 float any", "expected the kind of a kernel, not 'group_size=4'");
  refused("row_exchange,vector_saxpy float any run=3", "unknown parameter 'run'");
  refused("products", "the element type is missing");
  refused("products bool any", "unknown element type 'bool'");
  refused("products float", "the shape class is missing");
  refused("products float vector_width=4", "unknown shape class 'vector_width=4'");
  refused("vector_saxpy float large", "vector_saxpy has only the shape class 'any'");
  refused("products float any width=4", "unknown parameter 'width'");
  refused("products float any stages", "expected NAME=VALUE, not 'stages'");
  refused("products float any stages=2 stages=3", "stages is given twice");
  refused("products float any family=fast", "unknown family 'fast'");
  for (const std::string value : {"two", "2.5", "1,024", "0x10", "99999999999"}) {
    refused("products float any tile_rows=" + value, "tile_rows is '" + value + "', and must be a whole number");
  }
  refused("products float any tile_rows=", "expected NAME=VALUE, not 'tile_rows='");
  refused("vector_saxpy float any stages=17", "stages is 17, and must be from 1 to 16");
  refused("vector_saxpy half any family=warpgroup", "family warpgroup cannot serve vector_saxpy");
  refused("products float any group_lanes=2", "more than group_size");
  refused("products float any group_size=3", "not a power of two");
  refused("vector_saxpy,products float any item_rows=5", "block_rows is 64");
  refused("products 32bit any family=image vector_width=4 item_rows=4 item_cols=4", "serves only float");
  refused("products float any vector_width=0", "must be from 1 to 16");
  refused("products float any vector_width=3", "not a power of two");
  refused("vector_saxpy all any vector_width=16", "at most 8 for complex_float");
  refused("products half any family=warp", "family warp cannot serve matrix_product_nn");
  refused("measured last week", "name the device and its driver");
  refused("target nvidia gpu", "a target is VENDOR/TYPE/ARCHITECTURE/DEVICE");
  refused("target nvidia/fpga", "unknown device type 'fpga'");
  refused("target */gpu/*/h200", "must name its vendor");
  refused("target amd/gpu/rdna*", "'*' stands for a whole name");
}

TEST_CASE("Every spelling that release 1.0.0 took has its meaning still", "[profiles]") {
  const auto same = [](const std::string& odd, const std::string& plain) {
    INFO(odd.substr(0, 80));
    CHECK(parse(preamble + odd) == parse(preamble + plain));
  };
  same("vector_saxpy float any,", "vector_saxpy float any");
  same("vector_saxpy,vector_saxpy float,float any,any", "vector_saxpy float any");
  same("products all large,deep,large ,", "products all large,deep");
  std::string long_list = "float";
  while (long_list.size() < 100'000) long_list += ",double,float";
  same("rank_update " + long_list + " any", "rank_update float,double any");

  for (const char* foreign : {"vector_saxpy all any family=tiled group_rows=3 item_rows=5 tile_depth=7 stages=2",
                              "products all any group_size=64 group_lanes=32 item_lines=3 group_rows=3 stages=9",
                              "products float any family=image vector_width=4 item_rows=4 item_cols=4 tile_depth=7",
                              "matrix_unit_product all any family=warp vector_width=4 item_rows=3 block_rows=5"}) {
    INFO(foreign);
    CHECK(error_of(preamble + foreign).empty());
  }
  const profile padded = parse(preamble + "products float any item_cols=" + std::string(5000, '0') + "6")[0].parameters;
  parameter_reader read({kinds::matrix_product_nn}, padded);
  CHECK(kiln::generator::blocked_parameters(read).item_cols == 6);
}

TEST_CASE("Each family has the defaults and the limits of release 1.0.0", "[profiles]") {
  const std::map<std::string_view, std::array<int, 3>> released{
      {"vector_width", {1, 1, 16}},   {"groups_per_unit", {1, 1, 1024}}, {"group_size", {1, 1, 16384}},
      {"group_lanes", {1, 1, 16384}}, {"item_vectors", {1, 1, 65536}},   {"item_lines", {1, 1, 64}},
      {"group_rows", {1, 1, 1024}},   {"group_cols", {1, 1, 1024}},      {"item_rows", {1, 1, 128}},
      {"item_cols", {1, 1, 64}},      {"tile_depth", {64, 1, 4096}},     {"block_rows", {64, 1, 16384}},
      {"tile_rows", {256, 1, 16384}}, {"tile_cols", {256, 1, 16384}},    {"stages", {1, 1, 16}},
      {"resident_groups", {0, 0, 32}}};
  const profile suits_all{"vector_width=4 item_rows=4 item_cols=4"};
  parameter_reader read({}, suits_all);
  for (const kiln::generator::family& each : kiln::generator::families) {
    if (each.name != "direct") each.read_parameters(read);  // no released row names it
  }
  kiln::generator::resident_groups(read);
  std::set<std::string_view> found;
  for (const parameter& each : read.declared) {
    if (!released.contains(each.name)) continue;
    INFO(each.name);
    CHECK(released.at(each.name) == std::array{each.fallback, each.least, each.most});
    found.insert(each.name);
  }
  CHECK(found.size() == released.size());
}

TEST_CASE("A primitive's row loads whatever its parameters", "[profiles]") {
  for (const std::string settings : {"group_size=3", "unheard_of=x", "bare", "a=1 a=2", "=", "family=none"}) {
    const std::vector<row> rows = parse(kiln::detail::concat({preamble, "sorting,row_exchange all large ", settings}));
    REQUIRE(rows.size() == 1);
    CHECK(rows[0].keys.contains({"sorting", element_type::float64, shape_class::large}));
  }
  CHECK(error_of(preamble + "sorting all any " + std::string(100'000, 'x')).empty());
  std::string names = "a";
  for (int n = 0; n < 200; ++n) names += ",a" + std::to_string(n);
  CHECK(contains(error_of(preamble + names + " all any"), "line 4: a row's kinds pass 512 characters"));
}

TEST_CASE("A file out of order, or in another format, is refused", "[profiles]") {
  CHECK(contains(error_of(""), "my.profile: the file is empty"));
  CHECK(contains(error_of("\r\n\r\ntarget */gpu"), "line 3: a profile file starts with 'kiln-profiles 1'"));
  CHECK(contains(error_of("kiln-profiles 2"), "line 1: the version is '2', and this Kiln reads 1"));
  CHECK(contains(error_of("kiln-profiles 1\n" + saxpy_row(2)), "line 2: expected 'target "));
  CHECK(contains(error_of(preamble + "target amd/gpu\n" + saxpy_row(2)), "line 5: a 'measured', 'inherited' or"));
  CHECK(contains(error_of({"\xff\xfek\0i\0", 6}), "save the file as UTF-8"));
  CHECK(contains(error_of("\x1b[32m\xff"), "not '\\x1B[32m\\xFF'"));
  CHECK(error_of(std::string(10000, 'x')).size() < 200);

  std::string crowded = "kiln-profiles 1\n";
  for (std::size_t count = 0; count <= reading::max_shared_targets; ++count) crowded += "target */gpu\n";
  CHECK(contains(error_of(crowded), "at most 16 targets"));
}

TEST_CASE("Written rows read back unchanged", "[profiles]") {
  const device_report report{.name = "NVIDIA GeForce GTX 470/PCIe #2 ", .vendor = "NVIDIA", .driver_version = "1.2\n"};
  row every_field{identify(report), key_set::of({kinds::matrix_unit_product}), {}, measured_on(report)};
  every_field.parameters = {"family=warp"};
  for (const parameter& each : kiln::generator::row_words().parameters)
    every_field.parameters = every_field.parameters.with(each.name, each.most);
  CHECK(to_string(every_field.source) == "measured on NVIDIA GeForce GTX 470/PCIe #2, driver 1.2");
  std::vector<row> rows = listed(embedded_rows());
  rows.push_back(every_field);

  const scratch_folder folder;
  const std::string file = folder.path() + "/all.profile";
  write_profiles(file, rows, check_row);
  CHECK(listed(read_profiles(file)) == rows);
}

TEST_CASE("A failed write leaves the folder as it was", "[profiles]") {
  const scratch_folder folder;
  const std::string file = folder.write("kept.profile", preamble + saxpy_row(2));
  const std::vector<row> good = listed(read_profiles(file));
  std::vector<row> bad = good;
  bad[0].parameters = {"group_size=3"};
  CHECK(contains(message_of<kiln::io_error>([&] { write_profiles(file, bad, check_row); }), "group_size is 3"));
  CHECK(
      contains(message_of<kiln::io_error>([&] { write_profiles(file + "/x", good, check_row); }), "cannot be written"));
  CHECK(contains(message_of<kiln::io_error>([&] { write_profiles(folder.path() + "/.", good, check_row); }),
                 "cannot be written"));
  CHECK(listed(read_profiles(file)) == good);
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("Later files go first, and a file's own rows keep their order", "[profiles]") {
  const scratch_folder folder;
  const std::string first = folder.write("a.profile", preamble + saxpy_row(2) + saxpy_row(3));
  const std::string second = folder.write("b.profile", preamble + saxpy_row(4));
  folder.write("notes.txt", "not a profile");
  folder.write("._a.profile", "not a profile");

  overlay external;
  external.load(folder.path(), check_row);
  CHECK(marks_in(external) == std::vector{4, 2, 3});
  CHECK(candidates({"unknown"}, {kinds::vector_saxpy}, external).front().origin ==
        "generic row 'vector_saxpy float any' of */gpu/*/* in " + second + ", estimated");

  folder.write("a.profile", preamble + saxpy_row(5));
  external.load(first, check_row);
  CHECK(marks_in(external) == std::vector{5, 4});
}

TEST_CASE("A failed load keeps just what the overlay had", "[profiles]") {
  const scratch_folder folder;
  overlay external;
  external.load(folder.write("a.profile", preamble + saxpy_row(2)), check_row);
  folder.write("b.profile", preamble + saxpy_row(3));
  const std::string broken = folder.write("c.profile", preamble + saxpy_row(4) + "nonsense\n");
  const std::string huge = folder.write("huge", preamble + std::string(reading::max_file_bytes, '\n'));

  const auto failure = [&](const std::string& path) {
    return message_of<kiln::io_error>([&] { external.load(path, check_row); });
  };
  CHECK(failure(folder.path()).starts_with(broken + ", line 5: "));
  CHECK(contains(failure(folder.path() + "/missing"), "missing: cannot be read: No such file"));
  CHECK(contains(failure(huge), "larger than 1 MiB"));
  CHECK(marks_in(external) == std::vector{2});
}

TEST_CASE("A long note or name is held once, however many rows and targets share it", "[profiles]") {
  constexpr int rows = 2000;
  const std::string note(200'000, 'n');
  std::string text = "kiln-profiles 1\ntarget */gpu\ntarget amd/gpu/*/" + note + "\nestimated " + note + "\n";
  for (int mark = 1; mark <= rows; ++mark) text += saxpy_row(mark);
  const scratch_folder folder;
  overlay external;
  external.load(folder.write("a.profile", text), check_row);
  const profile_content& content = external.layers().front().content;
  CHECK(content.rows.size() == rows);
  REQUIRE(content.sources.size() == 1);
  CHECK(content.sources.front().source.note.view().size() == note.size());
  CHECK(content.row_for({}, content.rows.back()).source.note.view().data() ==
        content.sources.front().source.note.view().data());
  std::size_t bytes = 0;
  for (const candidate& next : candidates({"unknown"}, {kinds::vector_saxpy}, external)) bytes += next.origin.size();
  CHECK(bytes < text.size());
}

TEST_CASE("A row's origin shows control characters as text", "[profiles]") {
  const scratch_folder folder;
  overlay external;
  external.load(folder.write("\x1b[2J.profile", "kiln-profiles 1\ntarget */gpu\nestimated \xc2\x9b\n" + saxpy_row(2)),
                check_row);
  CHECK(candidates({"unknown"}, {kinds::vector_saxpy}, external)
            .front()
            .origin.ends_with(R"(\x1B[2J.profile, estimated \xC2\x9B)"));
}

row saxpy_for(const std::string& vendor, element_type type, int mark, const provenance& source) {
  return {{vendor}, key_set::of({kinds::vector_saxpy, type}), profile{}.with("item_vectors", mark), source};
}

TEST_CASE("Editing a file changes one row, and keeps every comment", "[profiles]") {
  const std::string head = "# Mine.\nkiln-profiles 1  # the version\n\ntarget AMD/gpu  # the big one\n";
  const std::string tail = "rank_update   all   any\n# The end.\n";
  const std::string text = head + "estimated\n# Slow?\nvector_saxpy  float  any  # by guess\n" + tail;
  const auto edited = [&](const row& added) { return profile_editor(text, "my.profile").with(added); };
  const provenance timed{evidence::measured, "on it, driver 1"};
  CHECK(edited(saxpy_for("amd", element_type::float32, 2, timed)) ==
        head + "measured on it, driver 1\n# Slow?\nvector_saxpy float any item_vectors=2  # by guess\nestimated\n" +
            tail);
  CHECK(edited(saxpy_for("amd", element_type::float64, 2, {})) == text + "vector_saxpy double any item_vectors=2\n");
  CHECK(edited(saxpy_for("arm", element_type::float32, 2, {})) ==
        text + "\ntarget arm/gpu/*/*\nestimated\n" + saxpy_row(2));
}

TEST_CASE("After any edits, a new row comes first for its work and all other work is served as before", "[profiles]") {
  std::string text =
      "kiln-profiles 1 # a\r\ntarget amd/gpu # b\r\ntarget arm/gpu\r\ninherited # c\r\n# d\r\nvector_saxpy 32bit any # "
      "e\r\n"
      "target intel/gpu\nestimated # f\nvector_saxpy float any # g\nvector_saxpy all any item_vectors=2\ntarget "
      "apple/gpu # h";
  const std::vector<std::string> vendors{"amd", "arm", "intel", "apple", "nvidia"};
  const std::vector<element_type> types{element_type::float32, element_type::float64, element_type::half};
  const std::vector<provenance> sources{{}, {evidence::measured, "on it, driver 1"}, {evidence::inherited, "too"}};
  const auto first_rows = [&] {
    const std::vector<row> rows = parse(text);
    std::vector<row> first(vendors.size() * types.size());
    for (std::size_t k = 0; k < first.size(); ++k) {
      const profile_key key{kinds::vector_saxpy, types[k % types.size()]};
      const auto found = std::find_if(rows.begin(), rows.end(), [&](const row& each) {
        return each.target.vendor == vendors[k / types.size()] && each.keys.contains(key);
      });
      if (found != rows.end()) first[k] = *found;
    }
    return first;
  };
  std::vector<row> expected = first_rows();
  std::mt19937 random(1);
  for (int mark = 3; mark < 100; ++mark) {
    const std::size_t k = random() % expected.size();
    expected[k] =
        saxpy_for(vendors[k / types.size()], types[k % types.size()], mark, sources[random() % sources.size()]);
    text = profile_editor(text, "my.profile").with(expected[k]);
    CAPTURE(mark, text);
    REQUIRE((first_rows() == expected));
  }
  for (const char letter : std::string("abcdefgh")) CHECK(contains(text, std::string("# ") + letter));
}

}  // namespace profiles_files
