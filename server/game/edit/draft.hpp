#pragma once

#include <functional>
#include <memory>
#include <set>

#include "server/game/edit/area.hpp"
#include "server/game/edit/file_layout.hpp"
#include "server/game/game.hpp"
#include "server/game/solve/search_budget.hpp"
#include "server/game/solve/solution.hpp"

namespace warren::game {

/// A cell of a draft.
struct Place {
    /// From 0.
    std::size_t level = 0;
    int area = 0;
    Point cell;

    [[nodiscard]] bool sharesMapWith(const Place& other) const {
        return level == other.level && area == other.area;
    }
    [[nodiscard]] Place at(Point other) const { return {level, area, other}; }

    friend auto operator<=>(const Place&, const Place&) = default;
};

/// Where one seat of versus starts, and how many steps from there things are. Nothing where only an enemy
/// leads to any.
struct SeatStart {
    Point cell;
    std::optional<int> toItem;
    std::optional<int> toPower;
    /// The mean, rounded.
    std::optional<int> toAllItems;
};

/// What the solver has found out about one level of a draft.
struct Analysis {
    /// A longer route is traced only this far.
    static constexpr std::size_t kLongestTrace = 20'000;

    /// As if there were no budget. It has no route and no obstacles.
    Solution solution;
    std::set<Place> route;
    /// The items that cannot be reached.
    std::vector<Place> shutOff;
    /// What could have helped the route, and did not.
    std::vector<Place> unused;
    /// Such as "2 orbs". Empty if there are none.
    std::string unusedWords;
    /// Empty for a kind without versus.
    std::vector<SeatStart> starts;
};

/// How large a draft is. A level that is listed twice counts once.
struct Extent {
    std::size_t levels = 1;
    /// All that has a line in a file.
    std::size_t things = 0;
    int longestSide = 0;
    /// In bytes.
    std::size_t longestTitle = 0;
};

class Draft;

using SharedPaths = std::shared_ptr<const std::set<std::string>>;

/// A change that a menu offers.
struct Operation {
    /// It is given a copy of the draft, and may move the cursor. Returns a sentence to show, or none.
    using Apply = std::function<std::string(Draft&, Place& cursor, std::string_view answer)>;

    /// 0 for none.
    char key = 0;
    std::string label;
    /// Empty if nothing is asked.
    std::string question;
    /// The present answer.
    std::string value;
    Apply apply;
};

/// A game being edited. Unlike a game, it may have no items yet. A change that cannot be made throws
/// `Refusal`. One that is shared is never changed, so any thread may read it.
class Draft : public Interface {
public:
    [[nodiscard]] virtual const GameKind& kind() const = 0;
    [[nodiscard]] virtual std::unique_ptr<Draft> clone() const = 0;

    [[nodiscard]] virtual std::span<const Tool> tools() const = 0;
    [[nodiscard]] virtual std::vector<LegendEntry> legend() const = 0;
    /// Besides the title and the difficulty, which every draft has.
    [[nodiscard]] virtual std::vector<Operation> operations(const Place& cursor) const = 0;

    [[nodiscard]] virtual const Heading& heading() const = 0;
    [[nodiscard]] virtual Extent extent() const = 0;
    [[nodiscard]] virtual std::size_t levels() const { return 1; }
    [[nodiscard]] virtual int areas(std::size_t /*level*/) const { return 1; }
    [[nodiscard]] virtual const Area& area(const Place& place) const = 0;
    /// The moves that the level allows. Nothing for a kind without such a limit.
    [[nodiscard]] virtual std::optional<int> budget(std::size_t /*level*/) const { return std::nullopt; }

    /// Draws that place's map into the grid's window.
    virtual void draw(Grid& grid, const Place& place) const { area(place).draw(grid, tools()); }
    [[nodiscard]] virtual bool canMove(const Place& place) const {
        return area(place).at(place.cell).has_value();
    }
    /// What is there, in a word or a few. May be empty.
    [[nodiscard]] virtual std::string describe(const Place& place) const;

    /// With the author's comments, by their paths from the folder of the first.
    [[nodiscard]] virtual Files files() const = 0;
    /// That level as a game of its own, with no comments. It must have an item.
    [[nodiscard]] virtual Files levelFiles(std::size_t level) const = 0;
    /// The level must have an item.
    [[nodiscard]] virtual Analysis analyse(std::size_t level, SearchBudget& budget) const = 0;
    /// Both drafts must have that level. They may still differ in titles and budgets.
    [[nodiscard]] virtual bool hasSameAnalysis(const Draft& other, std::size_t level) const = 0;

    [[nodiscard]] Place start(std::size_t level) const;
    [[nodiscard]] bool hasItem(std::size_t level) const;
    /// Throws `Refusal` unless its files are a game's.
    void requireItems() const;

    // These two return false if nothing has changed.
    virtual bool place(const Tool& tool, const Place& place) {
        return changeArea(place).place(tool.tag, place.cell);
    }
    virtual bool erase(const Place& place) { return changeArea(place).erase(place.cell); }
    /// Within one level.
    virtual void move(const Place& from, const Place& to) { changeArea(from).move(from.cell, to.cell); }
    /// Throws unless a tool that joins two places can start or end there.
    virtual void checkEnd(const Place& /*place*/) const {}
    virtual void join(const Place& /*from*/, const Place& /*to*/) {}
    virtual void setBudget(std::size_t /*level*/, int /*moves*/) {}
    /// The layout of the first file.
    [[nodiscard]] virtual FileLayout& changeLayout() = 0;
    /// No new file is given one of these paths.
    virtual void avoidPaths(const SharedPaths& /*paths*/) {}

protected:
    [[nodiscard]] virtual Area& changeArea(const Place& place) = 0;
};

using SharedDraft = std::shared_ptr<const Draft>;

/// The title, the difficulty, and then the draft's own.
[[nodiscard]] std::vector<Operation> operationsOf(const Draft& draft, const Place& cursor);

}  // namespace warren::game
