#pragma once

namespace kiln::test {

/// What `first_difference` gives for equal arrays. Comparing with it, unlike calling empty(), shows a failure's words.
inline constexpr const char* no_difference = "";

}  // namespace kiln::test
