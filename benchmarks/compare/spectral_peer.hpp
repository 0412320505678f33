#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <kiln/ir/element_type.hpp>

namespace kiln::bench {

enum class decomposition : std::uint8_t { eigh, svd, eig, solve, cholesky };

/// Work on `count` real matrices that lie side by side, by columns. A solve has a right-hand side of ones.
struct spectral_problem {
  decomposition kind;
  ir::element_type type;
  int rows;
  int cols;
  int count;
  const void* elements;  ///< on the host

  std::size_t bytes_of(std::int64_t each) const { return static_cast<std::size_t>(each * count) * ir::size_of(type); }
  std::size_t bytes() const { return bytes_of(std::int64_t{rows} * cols); }
};

/// One of a peer's ways to do that work. Each run copies the matrices, and works on the copy.
struct spectral_routine {
  std::string name;
  std::function<void()> run;
  std::function<void()> wait;
  /// Copies to the host the values (for `eig` their real parts), the solutions, or the Cholesky factors.
  std::function<void(void*)> read;
};

// Each is defined only where its library was found.
std::vector<spectral_routine> openblas_routines(const spectral_problem& work);
std::vector<spectral_routine> cusolver_routines(const spectral_problem& work);

}  // namespace kiln::bench
