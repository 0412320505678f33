#include <functional>
#include <numeric>
#include <optional>
#include <random>
#include <span>

#include <kiln/kiln.hpp>

#include "device/host_pointers.hpp"
#include "imitation.hpp"

namespace kiln::test::transfers {

/// A device that works on a copy of wrapped memory, and that may or may not admit it.
context open_copying(const imitation& fixture, bool claims_to_share) {
  fixture.driver.copies_host_pointers = true;
  fixture.driver.answer<cl_bool>(CL_DEVICE_HOST_UNIFIED_MEMORY, claims_to_share ? CL_TRUE : CL_FALSE);
  return fixture.open();
}

TEST_CASE_METHOD(imitation, "A deferred wrap is right on a copy, and makes no read or write call", "[drivers]") {
  const context where = open_copying(*this, GENERATE(false, true));
  std::vector<float> host(100, 1);
  // A kernel's first trial reads its own results.
  CHECK(explain(lazy(wrap(host, where)) += 1.0F).kernels.size() == 1);
  seen.calls.clear();
  {
    const auto x = wrap(host, deferred{}, where);
    x += 1.0F;
    where.finish();
    // The layer is copying, or this test would show nothing.
    CHECK(host[0] == 1);
    x.sync();
    CHECK(host == std::vector<float>(100, 2));

    host.assign(100, 10);
    x += 1.0F;
    {
      const auto mapped = x.map();
      CHECK(mapped[99] == 11);
      for (std::size_t n = 0; n < 100; ++n) mapped[n] = 20;
    }
    x += 1.0F;
  }
  CHECK(host == std::vector<float>(100, 21));
  CHECK(seen.calls["clEnqueueReadBuffer"] + seen.calls["clEnqueueWriteBuffer"] + seen.calls["clEnqueueCopyBuffer"] ==
        0);
}

TEST_CASE_METHOD(imitation, "A wrap on a copy is the host's after every kind of call", "[drivers]") {
  using floats = std::vector<float>;
  const context where = open_copying(*this, false);
  floats host{1, 2, 3, 4};
  const auto x = wrap(host, where);
  const auto first = x.slice(0, 2);
  const auto last = x.slice(2, 2);
  x += 1.0F;
  CHECK(host == floats{2, 3, 4, 5});
  host[0] = 10;
  fuse(lazy(x) += 1.0F);
  CHECK(host == floats{11, 4, 5, 6});
  swap(first, last);
  CHECK(host == floats{5, 6, 11, 4});

  // None of these writes it, and each leaves the device with a copy.
  vector<float> y(4, where);
  const std::vector<std::function<void()>> uses{[&] { y = x + 1.0F; },
                                                [&] { static_cast<void>(explain(lazy(x) += 1.0F)); },
                                                [&] {
                                                  const auto mapped = y.map();
                                                  CHECK_THROWS_AS(x += y, device_error);
                                                }};
  for (const std::function<void()>& use : uses) {
    use();
    host = {1, 2, 3, 4};
    x += 1.0F;
    CHECK(host == floats{2, 3, 4, 5});
  }

  // It overlaps a coherent wrap, whose promise holds.
  wrap(host, deferred{}, where).slice(0, 4) += 1.0F;
  CHECK(host == floats{3, 4, 5, 6});
}

TEST_CASE_METHOD(imitation, "Routines leave their results in a wrap on a copy", "[drivers][.][thorough]") {
  using floats = std::vector<float>;
  const context where = open_copying(*this, false);
  floats host(4);
  const auto C = wrap(host.data(), 2, 2, 2, column_major{}, where);
  const matrix<float> A({{1, 0}, {3, 2}}, where);
  C.fill(7);
  CHECK(host == floats(4, 7));
  batched_prod(batch(C, 1), batch(A, 1), batch(A, 1));
  CHECK(host == floats{1, 9, 0, 4});
  host[0] = 2;
  blas::trsv(blas::uplo::lower, blas::op::none, blas::diag::non_unit, A, C.col(0));
  CHECK(host == floats{2, 1.5, 0, 4});
  host[1] = 3;
  CHECK(solve(lower(C), vector<float>({2, 7}, where)).to_host() == floats{1, 1});
  host[1] = -1;
  CHECK(solve(lower(C), vector<float>({2, 7}, where)).to_host() == floats{1, 2});
}

TEST_CASE_METHOD(imitation, "A solve of many statements copies its wraps once", "[drivers][.][thorough]") {
  if (real.is_gpu()) driver.pose_as_gpu();  // its own rows may solve in one statement
  const context where = open_copying(*this, false);
  // With ones on and below the diagonal, the solution of 1, 2, 3 and so on is all ones.
  constexpr std::size_t n = 300;
  const std::vector<float> ones(n * n, 1);
  std::vector<float> b(n);
  const auto solve_once = [&] {
    std::iota(b.begin(), b.end(), 1.0F);
    const activity before = where.activity();
    blas::trsv(blas::uplo::lower, blas::op::none, blas::diag::non_unit,
               wrap(ones.data(), n, n, n, column_major{}, where), wrap(b, where));
    CHECK(b == std::vector<float>(n, 1));
    return where.activity() - before;
  };
  solve_once();
  const activity warm = solve_once();
  CHECK(warm.kernels > 2);
  CHECK(warm.buffers == 2);
}

TEST_CASE_METHOD(imitation, "A wrap that is held makes one trip for several statements", "[drivers]") {
  const context where = open_copying(*this, false);
  std::vector<float> host(100);
  const auto x = wrap(host, where);
  const activity before = where.activity();
  {
    const runtime::keep_on_device one_call(detail::access::ref(x));
    for (int n = 0; n < 3; ++n) x += 1.0F;
  }
  CHECK(host == std::vector<float>(100, 3));
  CHECK((where.activity() - before).buffers == 1);
}

TEST_CASE_METHOD(imitation, "A wrap is the host's after its statement fails", "[drivers]") {
  const context where = open_copying(*this, false);
  driver.failure = CL_INVALID_OPERATION;
  std::vector<float> host(100);
  const auto x = wrap(host, where);
  x += 1.0F;
  long nth = 1;
  for (;; ++nth) {
    seen.failed_call.clear();
    driver.calls_until_failure = nth;
    const std::string refusal = message_of<device_error>([&] { x += 1.0F; });
    driver.calls_until_failure = 0;
    if (seen.failed_call.empty()) break;
    INFO(seen.failed_call);
    CHECK(contains(refusal, seen.failed_call));
    host.assign(100, 10);
    x += 1.0F;
    CHECK(host == std::vector<float>(100, 11));
  }
  // At least the buffer, the launch, the map and the wait.
  CHECK(nth > 4);
}

TEST_CASE_METHOD(imitation, "A failure as a wrap is destroyed is thrown by the next wait, once", "[drivers]") {
  const context where = open_copying(*this, false);
  const vector<float> y(1, where);
  const std::vector<std::function<void()>> waits{[&] { where.finish(); }, [&] { y.sync(); }, [&] { y.to_host(); },
                                                 [&] { static_cast<void>(y.map()); }};
  for (const std::function<void()>& wait : waits) {
    std::vector<float> host(100);
    {
      const auto x = wrap(host, deferred{}, where);
      x += 1.0F;
      driver.calls_until_failure = 1;
    }
    CHECK(contains(message_of<device_error>(wait), seen.failed_call));
    CHECK(seen.failed_call == "clEnqueueMapBuffer");
    CHECK_NOTHROW(wait());
  }
}

TEST_CASE_METHOD(imitation, "Overlapping wraps share one copy", "[drivers]") {
  const context where = open_copying(*this, false);
  std::vector<float> host(100);
  {
    const auto front = wrap(std::span(host).first(60), deferred{}, where);
    front += 1.0F;
    const auto back = wrap(std::span(host).last(60), deferred{}, where);
    back += 2.0F;
    front += 4.0F;
  }
  std::vector<float> expected(100);
  for (std::size_t n = 0; n < 100; ++n) expected[n] = n < 40 ? 5.0F : n < 60 ? 7.0F : 2.0F;
  CHECK(host == expected);
}

TEST_CASE_METHOD(imitation, "The gaps of a wrapped matrix stay the caller's", "[drivers]") {
  // An integrated GPU shares memory with the host, and yet copies what does not start on a page.
  const std::string kind = GENERATE("real", "discrete", "integrated");
  INFO(kind);
  if (kind != "real") driver.pose_as_gpu();
  const context where = kind == "real" ? open() : open_copying(*this, kind == "integrated");
  // Close lines come back in pieces of 4 MiB, here with one line left over, and distant ones singly.
  for (const auto& [lines, leading] : {std::array<std::size_t, 2>{7, 10}, {2 * 1024 + 1, 1024}, {3, 20000}}) {
    CAPTURE(lines, leading);
    std::vector<float> host = small_integers(lines * leading, 1);
    std::vector<float> expected = host;
    {
      const auto A = wrap(host.data(), 7, lines, leading, column_major{}, deferred{}, where);
      A += 1.0F;
      for (std::size_t n = 0; n < host.size(); ++n) {
        expected[n] += 1;
        if (n % leading >= 7) host[n] = expected[n] = 50;
      }
    }
    CHECK((host == expected));
  }
}

TEST_CASE_METHOD(imitation, "Wraps of all lengths come and go over one another", "[drivers]") {
  const context where = open_copying(*this, false);
  std::vector<float> host(4000);
  std::vector<float> expected = host;
  std::mt19937 random(1);
  std::array<std::optional<vector_view<float>>, 12> live;
  for (int turn = 0; turn < 300; ++turn) {
    const std::size_t length = 2 + random() % (std::size_t{2} << random() % 10);
    const std::size_t first = random() % (host.size() - length + 1);
    live.at(random() % live.size()).emplace(wrap(std::span(host).subspan(first, length), deferred{}, where)) += 1.0F;
    for (std::size_t n = first; n < first + length; ++n) expected[n] += 1;
  }
  for (auto& each : live) each.reset();
  CHECK(host == expected);
}

TEST_CASE_METHOD(imitation, "A wrap that is refused leaves another context's results alone", "[drivers]") {
  const context where = open_copying(*this, false);
  const context other(where.native_context());
  std::vector<float> host(100);
  const auto x = wrap(host, deferred{}, where);
  x += 1.0F;
  const long maps = seen.calls["clEnqueueMapBuffer"];
  CHECK(contains(message_of<device_error>([&] { wrap(host, other); }), "another context"));
  CHECK(seen.calls["clEnqueueMapBuffer"] == maps);
  x.sync();
  CHECK(host == std::vector<float>(100, 1));
}

TEST_CASE_METHOD(imitation, "A GPU's kernels for aligned arrays get no pointer that is not", "[drivers][.long]") {
  driver.pose_as_gpu();
  const context where = open();
  for (const std::size_t bytes : {16U, 4U}) {
    check_host_pointers<float>(where, bytes);
    check_host_pointers<std::complex<float>>(where, bytes);
  }
}

TEST_CASE_METHOD(imitation, "Large transfers go in pieces through pinned memory, and arrive whole", "[drivers]") {
  driver.answer<cl_bool>(CL_DEVICE_HOST_UNIFIED_MEMORY, CL_FALSE);
  const context where = open();
  // A piece is 2^20 of these. The sizes give a lane one piece, a ragged last piece, and several turns.
  for (const std::size_t size : {std::size_t{2} << 20U, (std::size_t{2} << 20U) + 1, (std::size_t{7} << 20U) + 12345}) {
    std::vector<std::int32_t> host(size);
    std::int32_t next = static_cast<std::int32_t>(size);
    for (std::int32_t *each = host.data(), *const end = each + size; each != end; ++each) *each = next++;
    seen.calls.clear();
    vector<std::int32_t> x(size + 8, where);
    x.slice(3, size).copy_from(host);
    {
      // A map does not share the code of the transfers, so their faults cannot cancel.
      const auto mapped = x.map();
      CHECK(std::equal(host.begin(), host.end(), mapped.data() + 3));
      CHECK(mapped[2] == 0);
      CHECK(mapped[size + 3] == 0);
    }
    CHECK((x.slice(3, size).to_host() == host));
    CHECK(seen.calls["clEnqueueWriteBuffer"] >= 2);
    CHECK(seen.calls["clEnqueueReadBuffer"] >= 2);
  }
}

}  // namespace kiln::test::transfers
