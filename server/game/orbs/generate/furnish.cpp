#include "server/game/orbs/generate/furnish.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <set>

#include "server/game/direction.hpp"
#include "server/game/point_map.hpp"

namespace warren::game::orbs {
namespace {

constexpr std::size_t kSmallestRoom = 6;
constexpr int kTriesForAnOrb = 300;
constexpr int kChoicesForAScarceOrb = 20;
constexpr int kTriesForAnItem = 4;

using Room = std::vector<Point>;

// Fills in the pockets that crossing walls leave, which are too small to be rooms.
std::vector<Room> findRooms(Sketch& sketch) {
    std::vector<Room> rooms;
    Sketch unseen = sketch;
    for (const Point first : sketch.cellsOf(Feature::Floor)) {
        Room room;
        const auto enter = [&](Point cell) {
            if (unseen.at(cell) == Feature::Floor) {
                unseen.put(cell, Feature::Solid);
                room.push_back(cell);
            }
        };
        enter(first);
        for (std::size_t done = 0; done < room.size();) {
            const Point cell = room[done++];
            for (const Direction direction : kDirections) {
                enter(cell + offsetOf(direction));
            }
        }
        if (room.size() >= kSmallestRoom) {
            rooms.push_back(std::move(room));
        } else {
            std::ranges::for_each(room, [&](Point cell) { sketch.put(cell, Feature::Enemy); });
        }
    }
    return rooms;
}

class Furnisher {
public:
    Furnisher(Sketch& sketch, const Furnishing& furnishing, Random& random)
        : sketch_{&sketch}, furnishing_{furnishing}, random_{&random}, rooms_{findRooms(sketch)} {
        std::vector<PointMap<std::size_t>::Entry> entries;
        for (std::size_t room = 0; room < rooms_.size(); ++room) {
            for (const Point cell : rooms_[room]) {
                entries.push_back({cell, room});
            }
        }
        roomByCell_ = {std::move(entries), [](std::size_t, std::size_t) {}};
    }

    bool run() {
        if (rooms_.size() < 2) {
            return false;
        }
        // The first room in reading order is never inside another.
        open_.insert(0);
        place(Feature::Start, rooms_.front());
        while (open_.size() < rooms_.size()) {
            const std::optional<Breach> breach = chooseBreach();
            if (!breach) {
                return false;
            }
            sketch_->put(breach->orb, Feature::Orb);
            placed_.push_back(breach->orb);
            open_.insert(breach->rooms.begin(), breach->rooms.end());
        }
        if (furnishing_.scarce && sketch_->cellsOf(Feature::Orb).size() == rooms_.size() - 1) {
            return false;
        }
        for (const Room& room : rooms_) {
            if (!place(Feature::Item, room)) {
                return false;
            }
        }
        for (auto items = std::ssize(rooms_); items < furnishing_.items; ++items) {
            place(Feature::Item, random_->pick(rooms_));
        }
        return true;
    }

private:
    /// An orb, and the shut rooms that one walk on its power opens.
    struct Breach {
        Point orb;
        std::set<std::size_t> rooms;
    };

    [[nodiscard]] std::optional<std::size_t> roomAt(Point cell) const {
        const auto index = roomByCell_.find(cell);
        return index ? std::optional{roomByCell_[*index].value} : std::nullopt;
    }

    void addShutRoomsBeside(Point cell, std::set<std::size_t>& rooms) const {
        for (const Direction direction : kDirections) {
            if (const auto room = roomAt(cell + offsetOf(direction)); room && !open_.contains(*room)) {
                rooms.insert(*room);
            }
        }
    }

    // Of those that it looks at, the one that opens most rooms.
    std::optional<Breach> chooseBreach() {
        const std::vector<Point> enemies = sketch_->cellsOf(Feature::Enemy);
        std::optional<Breach> best;
        int left = furnishing_.scarce ? kChoicesForAScarceOrb : 1;
        for (int tries = 0; tries < kTriesForAnOrb && left > 0; ++tries) {
            if (std::optional<Breach> breach = breachEndingAt(random_->pick(enemies))) {
                --left;
                if (!best || breach->rooms.size() > best->rooms.size()) {
                    best = std::move(breach);
                }
            }
        }
        return best;
    }

    // Walks backwards from the last enemy eaten, turning once at most, to where the orb would lie.
    std::optional<Breach> breachEndingAt(Point cell) {
        Breach breach;
        addShutRoomsBeside(cell, breach.rooms);
        if (breach.rooms.empty()) {
            return std::nullopt;
        }
        const Direction first = random_->pick(kDirections);
        const Direction second = random_->oneIn(2) ? turnedLeft(first) : turnedRight(first);
        const int corner = random_->between(1, furnishing_.reach);
        for (int step = 0; step < furnishing_.reach; ++step) {
            cell = cell + offsetOf(step < corner ? first : second);
            if (sketch_->at(cell) != Feature::Floor && sketch_->at(cell) != Feature::Enemy) {
                return std::nullopt;
            }
            addShutRoomsBeside(cell, breach.rooms);
        }
        breach.orb = cell;
        const auto room = roomAt(cell);
        return room && open_.contains(*room) ? std::optional{std::move(breach)} : std::nullopt;
    }

    // Takes the loneliest of a few cells, which spreads things out. False if the room is full.
    bool place(Feature feature, const Room& room) {
        Room free = room;
        std::erase_if(free, [&](Point cell) { return sketch_->at(cell) != Feature::Floor; });
        if (free.empty()) {
            return false;
        }
        Point best = random_->pick(free);
        for (int tries = 1; tries < kTriesForAnItem; ++tries) {
            const Point cell = random_->pick(free);
            best = clearanceOf(cell) > clearanceOf(best) ? cell : best;
        }
        sketch_->put(best, feature);
        placed_.push_back(best);
        return true;
    }

    [[nodiscard]] int clearanceOf(Point cell) const {
        int least = sketch_->size().height + sketch_->size().width;
        for (const Point other : placed_) {
            least = std::min(least, std::abs(cell.y - other.y) + std::abs(cell.x - other.x));
        }
        return least;
    }

    Sketch* sketch_;
    Furnishing furnishing_;
    Random* random_;
    std::vector<Room> rooms_;
    PointMap<std::size_t> roomByCell_;
    std::set<std::size_t> open_;
    std::vector<Point> placed_;
};

}  // namespace

bool furnish(Sketch& sketch, const Furnishing& furnishing, Random& random) {
    return Furnisher{sketch, furnishing, random}.run();
}

}  // namespace warren::game::orbs
