#include "server/game/solve/tour_bound.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace warren::game {
namespace {

constexpr long long kFractions = 1024;
constexpr int kRoundsWithoutGain = 25;
constexpr long long kMostCaution = 1024;

long long wholeMoves(long long fractions) {
    return (fractions + kFractions - 1) / kFractions;
}

}  // namespace

TourBound::TourBound(const Distances& distances, long long upperBound, SearchBudget& budget)
    : distances_{&distances}, penalties_(distances.stops() + 2) {
    std::vector<std::size_t> stops(distances.stops());
    std::iota(stops.begin(), stops.end(), 1);
    std::vector<long long> bestPenalties = penalties_;
    long long best = 0;
    int idleRounds = 0;
    for (long long caution = 1; caution <= kMostCaution;) {
        std::vector<long long> degrees(penalties_.size());
        const std::size_t first = nearest(0, stops);
        const long long value = span(stops, &degrees) + edge(0, first);
        ++degrees[first];
        // Tiny gains could go on for ever.
        idleRounds = value - best > best / 100'000 ? 0 : idleRounds + 1;
        if (value > best) {
            best = value;
            bestPenalties = penalties_;
        }
        if (idleRounds == kRoundsWithoutGain) {
            idleRounds = 0;
            caution *= 2;
        }
        long long strain = 0;
        for (const std::size_t stop : stops) {
            strain += (degrees[stop] - 2) * (degrees[stop] - 2);
        }
        if (strain == 0 || wholeMoves(best) >= upperBound || !budget.spend(stops.size() * stops.size())) {
            break;
        }
        const long long stride = std::max(1LL, ((upperBound * kFractions) - value) / (strain * caution));
        for (const std::size_t stop : stops) {
            penalties_[stop] += stride * (degrees[stop] - 2);
        }
    }
    penalties_ = bestPenalties;
    whole_ = wholeMoves(best);
}

long long TourBound::from(std::size_t at, const std::vector<std::size_t>& stops, long long tree) const {
    const std::size_t first = nearest(at, stops);
    return enteringAt(first, (*distances_)(at, first), tree);
}

long long TourBound::enteringAt(std::size_t first, long long distance, long long tree) const {
    return wholeMoves(tree + (distance * kFractions) + penalties_[first]);
}

// Prim's tree over the stops, and the cheapest way to end, less the penalties that every tour pays.
long long TourBound::span(std::vector<std::size_t> stops, std::vector<long long>* degrees) const {
    struct Attachment {
        long long length = std::numeric_limits<long long>::max();
        std::size_t to = 0;
    };
    const auto count = [&](std::size_t stop) {
        if (degrees != nullptr) {
            ++(*degrees)[stop];
        }
    };
    std::size_t newest = nearest(distances_->anywhere(), stops);
    count(newest);
    long long total = -penalties_[newest];
    std::erase(stops, newest);
    std::vector<Attachment> attachments(stops.size());
    while (!stops.empty()) {
        std::size_t closest = 0;
        for (std::size_t i = 0; i < stops.size(); ++i) {
            if (const long long length = edge(newest, stops[i]); length < attachments[i].length) {
                attachments[i] = {length, newest};
            }
            closest = attachments[i].length < attachments[closest].length ? i : closest;
        }
        newest = stops[closest];
        total += attachments[closest].length - (2 * penalties_[newest]);
        count(newest);
        count(attachments[closest].to);
        stops[closest] = stops.back();
        attachments[closest] = attachments[stops.size() - 1];
        stops.pop_back();
    }
    return total;
}

std::size_t TourBound::nearest(std::size_t at, const std::vector<std::size_t>& stops) const {
    return *std::ranges::min_element(stops, {}, [&](std::size_t stop) { return edge(at, stop); });
}

long long TourBound::edge(std::size_t a, std::size_t b) const {
    return ((*distances_)(a, b) * kFractions) + penalties_[a] + penalties_[b];
}

}  // namespace warren::game
