#include "tools/accuracy/checksum.hpp"

#include <algorithm>
#include <mutex>

namespace ogee::proof {
namespace {

// Of a block, without the input that it shares with the one before.
template <class Bits>
Checksum sum_block(const Block& block, catalogue::View y) {
  const catalogue::Format& format = catalogue::format_of(y.type());
  const auto canonical = [&](catalogue::View values, std::size_t i) {
    const std::uint64_t pattern{catalogue::load<Bits>(values.data(), i)};
    return (pattern & ~format.sign_bit()) > format.infinity_bits() ? UINT64_MAX : pattern;
  };
  Checksum found;
  for (std::size_t i = block.first == 0 ? 0 : 1; i < y.size(); ++i) {
    const std::uint64_t result = canonical(y, i);
    // Each step is one-to-one, so a single changed result always changes the sum.
    std::uint64_t mixed = (result + ((block.first + i) * 0x9E37'79B9'7F4A'7C15U)) * 0xD6E8'FEB8'6659'FD93U;
    mixed ^= mixed >> 32U;
    found.sum += mixed * 0xD6E8'FEB8'6659'FD93U;
    if (result != canonical(block.y[0], i) && !found.first_difference) {
      found.first_difference = block.first + i;
    }
  }
  return found;
}

}  // namespace

std::vector<Checksum> checksums(std::span<const Candidate> candidates, const Inputs& inputs, unsigned threads,
                                const Progress& progress) {
  std::vector<Checksum> totals(candidates.size());
  std::mutex mutex;
  sweep(candidates, inputs, threads, progress, [&](const Block& block) {
    std::vector<Checksum> found;
    for (const catalogue::View y : block.y) {
      found.push_back(
          !found.empty() && same_bits(y, block.y[0])
              ? found.front()
              : catalogue::visit_width(y.type(), [&]<class Bits>(Bits) { return sum_block<Bits>(block, y); }));
    }
    const std::scoped_lock lock(mutex);
    for (std::size_t i = 0; i < totals.size(); ++i) {
      totals[i].sum += found[i].sum;
      if (const auto at = found[i].first_difference) {
        totals[i].first_difference = std::min(*at, totals[i].first_difference.value_or(*at));
      }
    }
  });
  return totals;
}

}  // namespace ogee::proof
