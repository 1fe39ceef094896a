#include "server/game/orbs/shared_board.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <set>

#include "server/game/orbs/draw.hpp"
#include "server/game/orbs/snapshot.hpp"
#include "server/game/orbs/solve/forage.hpp"

namespace warren::game::orbs {
namespace {

// One for each seat, or up to the first that `isEnough`. Nearest on foot, so that nobody is shut in. Cells
// beyond an enemy come only when the others run out.
std::vector<Point> emptyCellsNear(const Field& field, Point from, const auto& isEnough) {
    std::vector<Point> cells;
    std::set<Point> seen{from};
    std::array<std::deque<Point>, 2> queues{{{from}, {}}};
    while (cells.size() < kSeats && !(queues[0].empty() && queues[1].empty())) {
        std::deque<Point>& queue = queues[0].empty() ? queues[1] : queues[0];
        const Point cell = queue.front();
        queue.pop_front();
        if (!field.thingsAt(cell) && isEnough(cells.emplace_back(cell))) {
            break;
        }
        for (const Direction direction : kDirections) {
            const Point next = cell + offsetOf(direction);
            if (field.board().isOpen(next) && seen.insert(next).second) {
                queues.at(field.thingsAt(next).value_or(Things{}).enemy ? 1 : 0).push_back(next);
            }
        }
    }
    return cells;
}

class SharedBoard final : public SharedWorld {
public:
    SharedBoard(const Board& board, Sharing sharing) : field_{board}, sharing_{sharing} {}

    [[nodiscard]] Seat capacity() const override {
        return sharing_ == Sharing::Together ? kSeats : field_.board().versusStarts.size();
    }

    void join(Seat seat) override {
        const Board& board = field_.board();
        const auto free =
            std::ranges::find_if(board.versusStarts, [this](Point cell) { return !standingOn(cell); });
        const Point home =
            sharing_ == Sharing::Together || free == board.versusStarts.end() ? board.start : *free;
        places_.at(seat) = {{.position = home}, home, true};
    }

    void leave(Seat seat) override { places_.at(seat).present = false; }

    void revive(Seat seat) override {
        Place& place = places_.at(seat);
        place.player = {.position = freeCellNear(place.home), .score = place.player.score};
    }

    Consequence act(Seat seat, Action action) override {
        Player& player = places_.at(seat).player;
        const Player before = player;
        const Direction direction = directionOf(action);
        std::optional<Seat> victim;
        if (sharing_ == Sharing::Against) {
            victim = standingOn(player.position + offsetOf(direction));
        }
        // As with an enemy, what counts is the power that is left after this key.
        if (victim && (player.power <= 1 || places_.at(*victim).player.power > 0)) {
            player.drainPower();
            return {};
        }
        if (victim) {
            places_.at(*victim).player.dead = true;
            ++player.score;
        }
        field_.move(player, direction);
        return {player.position != before.position, player.score > before.score, player.dead ? seat : victim};
    }

    [[nodiscard]] Outcome outcome() const override {
        if (field_.itemsLeft() == 0) {
            return Outcome::Won;
        }
        const bool lost = sharing_ == Sharing::Together && std::ranges::any_of(places_, &Place::present) &&
                          std::ranges::none_of(places_, &Place::isOnBoard);
        return lost ? Outcome::Lost : Outcome::Playing;
    }

    [[nodiscard]] PlayerState playerState(Seat seat) const override {
        return stateOf(places_.at(seat).player);
    }

    void draw(Frame& frame, Seat seat, Camera /*camera*/) const override {
        drawFrame(frame, field_, places_.at(seat).player);
    }

    [[nodiscard]] Snapshot snapshot() const override { return snapshotOf(field_); }

    [[nodiscard]] BotPlanner planner(Seat seat, Skill skill) const override {
        Forager forager{field_, places_.at(seat).player, {}, sharing_, skill};
        for (Seat other = 0; other < kSeats; ++other) {
            if (other != seat && places_.at(other).isOnBoard()) {
                forager.others.push_back(places_.at(other).player);
            }
        }
        return [forager = std::move(forager)](SearchBudget& budget) { return forage(forager, budget); };
    }

private:
    struct Place {
        Player player;
        Point home;
        bool present = false;

        [[nodiscard]] bool isOnBoard() const { return present && !player.dead; }
    };

    [[nodiscard]] std::optional<Seat> standingOn(Point cell) const {
        for (Seat seat = 0; seat < kSeats; ++seat) {
            if (places_.at(seat).isOnBoard() && places_.at(seat).player.position == cell) {
                return seat;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] Point freeCellNear(Point from) const {
        const auto isFree = [this](Point cell) { return !standingOn(cell); };
        const std::vector<Point> cells = emptyCellsNear(field_, from, isFree);
        return !cells.empty() && isFree(cells.back()) ? cells.back() : from;
    }

    Field field_;
    Sharing sharing_;
    std::array<Place, kSeats> places_{};
};

}  // namespace

std::vector<Point> versusStartsOf(const Board& board) {
    return emptyCellsNear(Field{board}, board.start, [](Point /*cell*/) { return false; });
}

std::unique_ptr<SharedWorld> shareBoard(const Board& board, Sharing sharing) {
    return std::make_unique<SharedBoard>(board, sharing);
}

}  // namespace warren::game::orbs
