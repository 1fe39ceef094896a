#include "server/game/edit/draft.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"

namespace warren::game {

std::string Draft::describe(const Place& place) const {
    const std::optional<Piece> piece = area(place).at(place.cell);
    return piece ? std::string{std::ranges::find(tools(), piece->tag, &Tool::tag)->name} : "";
}

Place Draft::start(std::size_t level) const {
    for (Place place{level, 0, {}};; ++place.area) {
        if (const std::optional<Point> cell = area(place).find(Tool::kStart)) {
            return place.at(*cell);
        }
    }
}

bool Draft::hasItem(std::size_t level) const {
    for (Place place{level, 0, {}}; place.area < areas(level); ++place.area) {
        if (area(place).find(Tool::kItem)) {
            return true;
        }
    }
    return false;
}

void Draft::requireItems() const {
    for (std::size_t level = 0; level < levels(); ++level) {
        if (!hasItem(level)) {
            refuseEdit(levels() == 1
                           ? "A game needs an item to collect. Place one first."
                           : fmt::format("Level {} needs an item to collect. Place one first.", level + 1));
        }
    }
}

std::vector<Operation> operationsOf(const Draft& draft, const Place& cursor) {
    const auto& [title, difficulty] = draft.heading();
    const std::string rating{difficulty == Difficulty::Unrated ? "" : nameOf(difficulty)};
    const auto setTitle = [](Draft& changed, Place& /*cursor*/, std::string_view answer) {
        changed.changeLayout().setTitle(answer);
        return "";
    };
    const auto setDifficulty = [](Draft& changed, Place& /*cursor*/, std::string_view answer) {
        const std::optional<Difficulty> named = difficultyNamed(lowered(answer));
        if (!named && !answer.empty()) {
            refuseEdit("A difficulty is tutorial, easy, normal or hard. Leave it empty for none.");
        }
        changed.changeLayout().setDifficulty(named.value_or(Difficulty::Unrated));
        return "";
    };
    std::vector<Operation> all{
        {'n', "Title", "Title", title, setTitle},
        {0, "Difficulty", "Difficulty (tutorial, easy, normal, hard)", rating, setDifficulty}};
    std::ranges::move(draft.operations(cursor), std::back_inserter(all));
    return all;
}

}  // namespace warren::game
