# Each header compiles on its own. KILN_COMPILED keeps the public ones from bringing in the whole back end, each time.

git ls-files -z 'include/*.hpp' | xargs -0 -P "$jobs" -I {} clang++ -std=c++20 -Iinclude -isystem /usr/include/eigen3 \
  -DKILN_COMPILED -Wall -Wextra -Wpedantic -Wconversion -Werror -fsyntax-only -include {} -x c++ /dev/null
