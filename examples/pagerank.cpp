// PageRank by the power method. An entry in row i and column j is a link from page i to page j, with that weight.
//
//   pagerank [graph.mtx]

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <iostream>
#include <stdexcept>

#include <kiln/kiln.hpp>

namespace {

/// Links go mostly to the first pages, and some pages have none of their own.
kiln::sparse_matrix<double> made_up_web() {
  constexpr std::size_t pages = 20000, links = 5 * pages;
  const kiln::vector<std::int32_t> from = kiln::cast<std::int32_t>(pages * kiln::random_uniform<double>(links, 1));
  const kiln::vector<std::int32_t> to =
      kiln::cast<std::int32_t>(pages * pow(kiln::random_uniform<double>(links, 2), 3));
  return {pages, pages, from, to, kiln::constant<double>(links, 1)};
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
    std::cerr << "usage: pagerank [graph.mtx]\n";
    return 2;
  }
  const auto links = argc == 2 ? kiln::load<kiln::sparse_matrix<double>>(argv[1]) : made_up_web();
  const std::size_t pages = links.rows();
  if (pages == 0 || links.cols() != pages) throw std::runtime_error("the matrix of a graph is square, and not empty");
  if (std::ranges::any_of(links.to_csr().values, [](double weight) { return !(weight >= 0); }))
    throw std::runtime_error("the weight of a link must be zero or more");

  // A reader follows a link with this chance, and otherwise jumps to any page, as from a page with no links.
  constexpr double damping = 0.85;
  const double share = 1 / static_cast<double>(pages);
  const kiln::vector<double> weights = row_sum(links);
  const auto follow =
      prod(trans(links), kiln::sparse_matrix<double>::from_diagonal(where(weights > 0, damping / weights, 0)));

  kiln::vector<double> rank = kiln::constant<double>(pages, share), next;
  double change = 1;
  int steps = 0;
  for (; steps < 200 && change > 1e-10; ++steps) {
    next = prod(follow, rank) + share * (1 - damping * sum(where(weights > 0, rank, 0)));
    change = norm_1(next - rank);
    swap(rank, next);
  }

  std::cout << pages << " pages and " << links.nonzeros() << " links, after " << steps << " steps:\n";
  const kiln::vector<std::int64_t> best = argsort(-rank);
  for (const std::int64_t page : best.slice(0, std::min<std::size_t>(pages, 5)).to_host())
    std::cout << "page " << page + 1 << " has " << rank(page) << '\n';
  return change <= 1e-10 && abs(sum(rank) - 1) <= 1e-9 ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << "pagerank: " << failure.what() << '\n';
  return 1;
}
