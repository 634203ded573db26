// Finds the word that a typo meant.
#pragma once

#include <cstdint>
#include <string_view>

namespace filecheck {

/// Insertions, deletions, substitutions and swaps of neighbours, ignoring case. It stops counting
/// past `limit`, and then returns `limit + 1`.
uint32_t editDistance(std::string_view a, std::string_view b, uint32_t limit);

/// The closest of the words offered, if any is close enough for a typo. The first wins a tie.
class NearestWord {
public:
  explicit NearestWord(std::string_view typo)
      : typo_(typo), tooFar_(static_cast<uint32_t>(typo.size() + 2) / 4 + 1) {}

  void consider(std::string_view word) {
    if (uint32_t distance = tooFar_ > 0 ? editDistance(typo_, word, tooFar_ - 1) : 0;
        distance < tooFar_)
      tooFar_ = distance, word_ = word;
  }
  std::string_view word() const { return word_; }

private:
  std::string_view typo_;
  std::string_view word_;
  uint32_t tooFar_;
};

} // namespace filecheck
