// Kiln must compile after the macros of <windows.h>.
#ifdef _WIN32
#include <windows.h>
#endif

#include <filesystem>
#include <fstream>
#include <iterator>
#include <set>
#include <string>
#include <vector>

#include <kiln/io/folder.hpp>
#include <kiln/kiln.hpp>
#include <kiln/runtime/disk_cache.hpp>

#include "fuzz/scratch_folder.hpp"
#include "support/catch.hpp"
#include "tools/variables.hpp"

namespace files {

namespace fs = std::filesystem;
using kiln::io::host_matrix;
using kiln::io::read_matrix;
using kiln::io::write_matrix;
using kiln::test::contains;
using kiln::test::message_of;

#ifdef _WIN32
constexpr bool on_windows = true;
#else
constexpr bool on_windows = false;
#endif

/// A folder whose name is in no single code page, and has a letter beyond 16 bits.
struct foreign_folder {
  foreign_folder() { fs::create_directory(path); }
  std::ptrdiff_t count() const { return std::distance(fs::directory_iterator(path), fs::directory_iterator()); }

  const kiln::test::scratch_folder parent;
  const fs::path path = parent.path() / U"d\u00e9j\u00e0 \u0416\u6e29\U0001d400";
  const std::string text = parent.path().string() + "/d\xc3\xa9j\xc3\xa0 \xd0\x96\xe6\xb8\xa9\xf0\x9d\x90\x80";
};

class changed_variable {
 public:
  changed_variable(const char* name, const std::string& value) : name_(name), old_(kiln::runtime::variable(name)) {
    kiln::tools::set_variable(name, value);
  }
  changed_variable(const changed_variable&) = delete;
  changed_variable& operator=(const changed_variable&) = delete;
  ~changed_variable() { kiln::tools::set_variable(name_, old_); }

 private:
  const char* name_;
  std::string old_;
};

TEST_CASE_METHOD(foreign_folder, "a name in any script is the same file as a string and as a path", "[systems]") {
  // In an .npy file these hold the bytes of a line end and of the old end-of-file mark.
  const host_matrix<std::int32_t> saved{2, 2, true, {10, 13, 26, 0x0a0d}};
  for (const std::string extension : {".npy", ".mtx", ".csv"}) {
    write_matrix(text + "/\xce\xb1" + extension, saved, false);
    const fs::path file = (path / U"\u03b1").concat(extension);
    REQUIRE(fs::exists(file));
    for (const std::string& name : {kiln::detail::path_text(file), kiln::detail::path_text(fs::directory_entry(file))})
      CHECK(read_matrix<std::int32_t>(name, {.row_major = true}).values == saved.values);
  }
  CHECK(count() == 3);
  const std::set<std::string> listed = kiln::io::list_files(text, ".csv");
  REQUIRE(listed.size() == 1);
  CHECK(listed.begin()->ends_with("\xce\xb1.csv"));
  CHECK(contains(message_of<kiln::io_error>([&] { read_matrix<double>(text + "/absent.csv", {}); }),
                 text + "/absent.csv: cannot be read"));
}

#ifdef _WIN32
TEST_CASE_METHOD(foreign_folder, "a name that is not UTF-8 is refused", "[systems]") {
  CHECK(contains(message_of<kiln::io_error>([&] { write_matrix(text + "/\xe9.csv", host_matrix<double>{}, false); }),
                 "the name is not UTF-8"));
  CHECK(count() == 0);
}
#endif

TEST_CASE_METHOD(foreign_folder, "saving over an open file leaves a whole file, and no draft", "[systems]") {
  const std::string name = text + "/a.csv";
  const auto save = [&](double value) { write_matrix(name, host_matrix<double>{1, 1, true, {value}}, false); };
  save(1);
  {
    std::ifstream reader(path / "a.csv");
    const std::string refusal = message_of<kiln::io_error>([&] { save(2); });
    CHECK(refusal == (on_windows ? name + ": cannot be written: a program has it open, or it is protected" : ""));
    CHECK(reader.get() == '1');
    CHECK(read_matrix<double>(name, {}).values == std::vector{on_windows ? 1.0 : 2.0});
    CHECK(count() == 1);
  }
  save(3);
  CHECK(read_matrix<double>(name, {}).values == std::vector{3.0});
  CHECK(count() == 1);
}

TEST_CASE_METHOD(foreign_folder, "kernels and profiles are kept where the system keeps such files", "[systems]") {
  const changed_variable unchosen("KILN_CACHE_DIR", "");
  const changed_variable caches(on_windows ? "LOCALAPPDATA" : "XDG_CACHE_HOME", text + "/caches");
  const changed_variable settings(on_windows ? "APPDATA" : "XDG_CONFIG_HOME", text + "/settings");
  CHECK(kiln::runtime::user_profile_folder() == text + "/settings/kiln/profiles");

  kiln::runtime::disk_cache cache(kiln::runtime::cache_folder(), 4096);
  for (const char* const binary : {"old", "a\r\nb\n\x1a-"}) {
    cache.store("key", binary);
    CHECK(cache.load("key") == binary);
  }
  CHECK(cache.load("other key").empty());
  const fs::path entry = fs::directory_iterator(path / "caches/kiln")->path();

  // An entry that has not been used for long makes room for new ones.
  fs::last_write_time(entry, fs::last_write_time(entry) - std::chrono::hours(1000));
  cache.store("large", std::string(3500, 'x'));
  CHECK_FALSE(fs::exists(entry));
  CHECK(cache.load("large") == std::string(3500, 'x'));
}

TEST_CASE_METHOD(foreign_folder, "a device's arrays, kernels and profiles pass through such a folder", "[systems]") {
  const changed_variable cache("KILN_CACHE_DIR", text + "/cache");
  const changed_variable profiles("KILN_PROFILES", text);
  std::ofstream(path / U"\u03b1.profile") << "kiln-profiles 1\ntarget */cpu\ntarget */gpu\nestimated for this test\n"
                                             "vector_saxpy,matrix_saxpy all any vector_width=2\n";
  for (const bool is_cached : {false, true}) {
    const kiln::context where(kiln::default_context().device());
    kiln::vector<float> x({1, 2, 3}, where);
    CHECK(contains(kiln::explain(kiln::lazy(x) = 2 * x).kernels.at(0).origin, "\xce\xb1.profile"));
    x = 2 * x;
    CHECK((where.activity().builds == 0) == is_cached);
    kiln::save(path / U"\u03b2.npy", x);
    CHECK(kiln::load<kiln::vector<float>>(text + "/\xce\xb2.npy", where).to_host() == std::vector<float>{2, 4, 6});
  }
}

}  // namespace files
