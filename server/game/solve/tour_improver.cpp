#include "server/game/solve/tour_improver.hpp"

#include <algorithm>
#include <numeric>

namespace warren::game {
namespace {

constexpr std::size_t kLongestMovedPart = 3;
constexpr int kUsualKickedPart = 20;

}  // namespace

TourImprover::TourImprover(const Distances& distances, SearchBudget& budget)
    : distances_{&distances}, budget_{&budget}, path_(distances.stops() + 2) {
    std::iota(path_.begin(), path_.end(), 0);
    for (std::size_t i = 1; i <= distances.stops(); ++i) {
        std::iter_swap(position(i),
                       std::ranges::min_element(position(i), path_.end() - 1, {}, [&](std::size_t stop) {
                           return distances(path_[i - 1], stop);
                       }));
    }
    awake_ = order();
    descend();
}

void TourImprover::kick() {
    const auto stops = static_cast<int>(distances_->stops());
    if (stops < 2) {
        return;
    }
    const std::vector<std::size_t> before = path_;
    const long long lengthBefore = length_;
    const int longest = random_.oneIn(4) ? stops : kUsualKickedPart;
    const int first = random_.between(1, stops - 1);
    const int middle = random_.between(first + 1, std::min(stops, first + longest));
    const int end = random_.between(middle + 1, std::min(stops + 1, middle + longest));
    for (const int after : {first, middle, end}) {
        wake({static_cast<std::size_t>(after - 1)});
    }
    std::rotate(path_.begin() + first, path_.begin() + middle, path_.begin() + end);
    descend();
    if (length_ > lengthBefore) {
        path_ = before;
        length_ = lengthBefore;
    }
}

void TourImprover::descend() {
    while (!awake_.empty() && budget_->spend(10 * path_.size())) {
        const auto i = static_cast<std::size_t>(std::ranges::find(path_, awake_.back()) - path_.begin());
        awake_.pop_back();
        bool improved = reverseSomewhere(i - 1) || reverseSomewhere(i);
        for (std::size_t last = i; !improved && last < i + kLongestMovedPart && last + 1 < path_.size();
             ++last) {
            improved = moveSomewhere(i, last);
        }
    }
    length_ = 0;
    for (std::size_t i = 0; i + 1 < path_.size(); ++i) {
        length_ += between(i, i + 1);
    }
}

bool TourImprover::reverseSomewhere(std::size_t edge) {
    for (std::size_t other = 0; other + 1 < path_.size(); ++other) {
        const long long before = between(edge, edge + 1) + between(other, other + 1);
        if (other != edge && between(edge, other) + between(edge + 1, other + 1) < before) {
            wake({edge, other});
            std::reverse(position(std::min(edge, other) + 1), position(std::max(edge, other) + 1));
            return true;
        }
    }
    return false;
}

bool TourImprover::moveSomewhere(std::size_t first, std::size_t last) {
    const long long saved =
        between(first - 1, first) + between(last, last + 1) - between(first - 1, last + 1);
    for (std::size_t edge = 0; saved > 0 && edge + 1 < path_.size(); ++edge) {
        const long long forwards = between(first, edge) + between(last, edge + 1);
        const long long backwards = between(last, edge) + between(first, edge + 1);
        const bool outside = edge + 1 < first || edge > last;
        if (!outside || std::min(forwards, backwards) - between(edge, edge + 1) >= saved) {
            continue;
        }
        wake({first - 1, last, edge});
        if (backwards < forwards) {
            std::reverse(position(first), position(last + 1));
        }
        if (edge > last) {
            std::rotate(position(first), position(last + 1), position(edge + 1));
        } else {
            std::rotate(position(edge + 1), position(first), position(last + 1));
        }
        return true;
    }
    return false;
}

void TourImprover::wake(std::initializer_list<std::size_t> edges) {
    for (const std::size_t edge : edges) {
        for (const std::size_t i : {edge, edge + 1}) {
            if (i > 0 && i + 1 < path_.size() && std::ranges::find(awake_, path_[i]) == awake_.end()) {
                awake_.push_back(path_[i]);
            }
        }
    }
}

}  // namespace warren::game
