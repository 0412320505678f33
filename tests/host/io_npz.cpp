#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <kiln/io/archive_file.hpp>
#include <kiln/io/input_file.hpp>
#include <kiln/io/npy_header.hpp>
#include <kiln/io/zip_writer.hpp>

#include "fuzz/scratch_folder.hpp"
#include "support/catch.hpp"

namespace io_npz {

namespace io = kiln::io;
using kiln::test::contains;
using values = std::vector<double>;
using names = std::vector<std::string>;

const std::string stored = KILN_SEED_DIR "/npz_file/stored";
const std::string compressed = KILN_SEED_DIR "/npz_file/compressed";

std::string bytes_of(const std::string& path) { return io::read_file(path, 1U << 20U); }

values load(const std::string& bytes, const std::string& name) {
  const kiln::test::scratch_folder folder;
  return io::read_member<double>(folder.write("a.npz", bytes), name, {.row_major = true}, false).values;
}

std::string refusal(const std::string& bytes, const std::string& name = "A") {
  return kiln::test::message_of<kiln::io_error>([&] { load(bytes, name); });
}

/// With members that each hold the bytes 1 and 2.
std::string archive_of(const names& members, std::uint64_t zip64_from = io::zip::largest_32) {
  const kiln::test::scratch_folder folder;
  io::atomic_file file(folder.path() / "a.npz");
  io::zip::writer archive(file, zip64_from);
  for (const std::string& name : members) archive.add(name, io::npy::format_header({'u', 1}, 1, 2, 1, false), "\1\2");
  archive.finish();
  file.commit_without_waiting();
  return folder.read("a.npz");
}

TEST_CASE("the archives of numpy.savez and numpy.savez_compressed are read", "[io]") {
  CHECK(load(bytes_of(stored), "A") == values{1.5, -2, 3, 4, 5, 6});
  CHECK(load(bytes_of(stored), "n") == values{7});
  CHECK(contains(refusal(bytes_of(stored), "a"), R"(no array is named "a"; the names are "A", "n")"));
#ifdef KILN_WITH_ZLIB
  CHECK(load(bytes_of(compressed), "A") == values{1.5, -2, 3, 4, 5, 6});
  CHECK(load(bytes_of(compressed), "zeros") == values(1000));
#else
  CHECK(contains(refusal(bytes_of(compressed)), "-DKILN_WITH_ZLIB=ON"));
#endif
}

TEST_CASE("zip64 records are written where sizes, offsets or counts need them", "[io]") {
  CHECK(!contains(archive_of({"a.npy", "b.npy"}), "PK\6\6"));
  for (const std::uint64_t zip64_from : {0U, 150U}) {
    const std::string bytes = archive_of({"a.npy", "b.npy"}, zip64_from);
    CHECK(contains(bytes, "PK\6\6"));
    CHECK(load(bytes, "a") == values{1, 2});
    CHECK(load(bytes, "b") == values{1, 2});
  }
}

TEST_CASE("no change to a byte of an archive, and no cut, gives other values", "[io]") {
  for (const std::string& whole : {bytes_of(stored), bytes_of(compressed), archive_of({"A.npy"}, 0)}) {
    const auto values_or_none = [](const std::string& bytes) {
      try {
        return load(bytes, "A");
      } catch (const kiln::io_error&) {
        return values{};
      }
    };
    const values expected = values_or_none(whole);
    for (std::size_t k = 0; k < whole.size(); ++k) {
      CAPTURE(k);
      std::string changed = whole;
      changed[k] = static_cast<char>(changed[k] ^ 0x41);
      const values found = values_or_none(changed);
      CHECK((found.empty() || found == expected));
      CHECK(values_or_none(whole.substr(0, k)).empty());
    }
  }
}

TEST_CASE("a damaged archive is refused with its cause", "[io]") {
  const std::string whole = archive_of({"A.npy"});
  const std::size_t directory = whole.find("PK\1\2");
  const auto with = [&](std::size_t at, const std::string& bytes) {
    return std::string(whole).replace(at, bytes.size(), bytes);
  };
  CHECK(contains(refusal(with(directory - 1, "\3")), "array \"A\": it is damaged: its CRC does not match"));
  CHECK(contains(refusal(with(directory + 8, "\1")), "encrypted"));
  CHECK(contains(refusal(with(directory + 10, "\14")), "method 12"));
  CHECK(contains(refusal(with(directory + 23, "\x7f")), "claims more bytes than the file has"));
  CHECK(contains(refusal(with(directory + 10, "\10").replace(directory + 27, 1, "\x7f")), "cannot unpack to"));
  CHECK(contains(refusal(whole.substr(0, directory)), "truncated"));
  CHECK(contains(refusal(archive_of({"A.npy", "A.npy"})), "several arrays are named \"A\""));
  CHECK(contains(refusal(archive_of({"notes.txt"})), "the archive has none"));
  CHECK(contains(refusal("1,2\n"), "not a .npz archive"));
  CHECK(contains(refusal(""), "empty"));
  CHECK(load(archive_of({"../A.npy"}), "../A") == values{1, 2});
}

TEST_CASE("a name that could mislead is refused, and the old archive is kept", "[io]") {
  const kiln::test::scratch_folder folder;
  const std::string path = folder.write("a.npz", "old");
  const io::archive_member good{.name = "\xcf\x88 1", .element_size = 8, .values = std::make_shared<double>(0.5)};
  const auto save_beside = [&](const std::string& name) {
    io::archive_member other = good;
    other.name = name;
    io::write_archive(path, std::vector<const io::archive_member*>{&good, &other});
  };
  for (const std::string& name :
       names{"", "../x", "a\\b", "a\nb", "\xff", "x.npy", std::string(65532, 'x'), good.name}) {
    CHECK(contains(kiln::test::message_of<kiln::io_error>([&] { save_beside(name); }), "the name \""));
    CHECK(folder.read("a.npz") == "old");
  }
  save_beside("..");
  CHECK(io::read_array_names(path) == names{good.name, ".."});
}

}  // namespace io_npz
