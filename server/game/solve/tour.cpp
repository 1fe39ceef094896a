#include "server/game/solve/tour.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <unordered_map>

#include "server/game/solve/tour_bound.hpp"
#include "server/game/solve/tour_improver.hpp"

namespace warren::game {
namespace {

constexpr std::size_t kMostStopsToProve = 63;
constexpr std::size_t kKicksAStop = 100;
constexpr std::size_t kMostKicks = 20'000;
constexpr std::size_t kMostRemembered = 2'000'000;

/// Tries every order that the bound cannot rule out, depth first.
class TourProver {
public:
    TourProver(const Distances& distances, const TourBound& bound, Tour& best, SearchBudget& budget)
        : distances_{&distances},
          bound_{&bound},
          best_{&best},
          budget_{&budget},
          shortestTo_(distances.stops() + 1) {}

    void run() {
        visit(0, (~Stops{0} >> (kMostStopsToProve - distances_->stops())) & ~Stops{1}, 0);
        if (!budget_->isSpent()) {
            best_->lowerBound = best_->length;
        }
    }

private:
    /// A bit for each place.
    using Stops = std::uint64_t;

    void visit(std::size_t at, Stops left, long long length) {
        if (left == 0 && length < best_->length) {
            best_->order = order_;
            best_->length = length;
        }
        if (left == 0 || best_->length == best_->lowerBound) {
            return;
        }
        std::vector<std::size_t> stops;
        for (Stops rest = left; rest != 0; rest &= rest - 1) {
            stops.push_back(static_cast<std::size_t>(std::countr_zero(rest)));
        }
        if (!budget_->spend(50 + stops.size()) ||
            length + bound_->from(at, stops, treeOf(left, stops)) >= best_->length ||
            !isShortestYet(at, left, length)) {
            return;
        }
        std::ranges::sort(stops, {},
                          [&](std::size_t stop) { return std::pair{(*distances_)(at, stop), stop}; });
        for (const std::size_t stop : stops) {
            order_.push_back(stop);
            visit(stop, left & ~(Stops{1} << stop), length + (*distances_)(at, stop));
            order_.pop_back();
        }
    }

    long long treeOf(Stops left, const std::vector<std::size_t>& stops) {
        if (trees_.size() > kMostRemembered) {
            trees_.clear();
        }
        const auto [entry, isNew] = trees_.try_emplace(left);
        if (isNew) {
            budget_->spend(stops.size() * stops.size());
            entry->second = bound_->tree(stops);
        }
        return entry->second;
    }

    bool isShortestYet(std::size_t at, Stops left, long long length) {
        auto& known = shortestTo_[at];
        if (known.size() * shortestTo_.size() > kMostRemembered) {
            known.clear();
        }
        const auto [entry, isNew] = known.try_emplace(left, length);
        const bool shorter = isNew || length < entry->second;
        entry->second = std::min(entry->second, length);
        return shorter;
    }

    const Distances* distances_;
    const TourBound* bound_;
    Tour* best_;
    SearchBudget* budget_;
    std::vector<std::size_t> order_;
    std::unordered_map<Stops, long long> trees_;
    std::vector<std::unordered_map<Stops, long long>> shortestTo_;
};

}  // namespace

Tour findTour(const Distances& distances, SearchBudget& budget, long long limit) {
    TourImprover improver{distances, budget};
    SearchBudget boundEffort = budget.share(2);
    const TourBound bound{distances, improver.length(), boundEffort};

    const bool provable = distances.stops() <= kMostStopsToProve;
    const std::size_t usualKicks = std::min(kKicksAStop * distances.stops(), kMostKicks);
    for (std::size_t kicks = 0; improver.length() > bound.whole() && !budget.isSpent(); ++kicks) {
        const bool undecided = improver.length() > limit && bound.whole() <= limit;
        if (kicks >= usualKicks && (provable || !undecided)) {
            break;
        }
        improver.kick();
        budget.progress().best = improver.length();
        budget.progress().lowerBound = bound.whole();
    }

    Tour tour{improver.order(), improver.length(), bound.whole()};
    if (provable && tour.lowerBound < tour.length) {
        // Where no tour can fit, the exact figure is only a courtesy.
        SearchBudget proofEffort = budget.share(tour.lowerBound > limit ? 10 : 1);
        TourProver{distances, bound, tour, proofEffort}.run();
    }
    return tour;
}

}  // namespace warren::game
