#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "server/game/controls.hpp"

namespace warren::match {

/// A list of actions, packed into words: each player has one, and it would be their largest part.
class ActionHistory {
public:
    static constexpr std::size_t kActionsAWord = 21;

    [[nodiscard]] std::size_t size() const { return size_; }

    [[nodiscard]] game::Action operator[](std::size_t index) const {
        const std::size_t word = index / kActionsAWord;
        return static_cast<game::Action>(((word < full_.size() ? full_[word] : last_) >> shiftOf(index)) &
                                         kMask);
    }

    void push(game::Action action) {
        last_ |= static_cast<std::uint64_t>(action) << shiftOf(size_);
        if (++size_ % kActionsAWord == 0) {
            full_.reserve(((full_.size() / kWordsAtATime) + 1) * kWordsAtATime);
            full_.push_back(std::exchange(last_, 0));
        }
    }

    void pop() {
        if (size_-- % kActionsAWord == 0) {
            last_ = full_.back();
            full_.pop_back();
        }
        last_ &= ~(kMask << shiftOf(size_));
    }

    void forgetFirstWord() {
        full_.erase(full_.begin());
        size_ -= kActionsAWord;
    }

private:
    static constexpr std::uint64_t kMask = 0b111;
    static_assert(static_cast<std::uint64_t>(game::Action::RestartGame) <= kMask);
    // Doubling would waste much of what packing saves.
    static constexpr std::size_t kWordsAtATime = 7;

    static std::size_t shiftOf(std::size_t index) { return 3 * (index % kActionsAWord); }

    std::vector<std::uint64_t> full_;
    std::uint64_t last_ = 0;
    std::size_t size_ = 0;
};

}  // namespace warren::match
