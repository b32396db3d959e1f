#pragma once

#include <string>

namespace ogee::ggml {

// How the ggml in this process differs from the headers of this build; empty if nothing shows.
std::string host_mismatch();

}  // namespace ogee::ggml
