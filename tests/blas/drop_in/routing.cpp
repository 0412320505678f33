// routing STEP...: each step is the size of a product to check, or `fork`, after which a child takes the other steps.
// CTest reads in the log where the calls went.

#include <sys/wait.h>
#include <unistd.h>

#include <cstddef>
#include <cstdio>
#include <string>
#include <vector>

#include "interface.hpp"

int main(int count, char** steps) {
  for (const std::string& step : std::vector<std::string>(steps + 1, steps + count)) {
    if (step == "fork") {
      const pid_t child = fork();
      if (child == 0) continue;
      int status = 0;
      waitpid(child, &status, 0);
      std::printf("the child %s\n", status == 0 ? "succeeded" : "stopped");
      return 0;
    }
    const int n = std::stoi(step);
    const std::vector<double> twos(static_cast<std::size_t>(n) * static_cast<std::size_t>(n), 2);
    std::vector<double> c(twos.size());
    cblas_dgemm(kiln::test::drop_in::by_rows, kiln::test::drop_in::plain, kiln::test::drop_in::plain, n, n, n, 1,
                twos.data(), n, twos.data(), n, 0, c.data(), n);
    if (c != std::vector<double>(c.size(), 4.0 * n)) std::puts("WRONG RESULT");
  }
}
