#include "server/rooms/tally.hpp"

#include <algorithm>

namespace warren::rooms {

using TallyRow = match::Tally::Row;

void addRound(match::Tally& tally, const std::vector<match::FinalScore>& scores) {
    constexpr std::size_t kMostRows = 32;
    ++tally.rounds;
    // Whoever has no win is listed only while they play.
    std::erase_if(tally.rows, [](const TallyRow& row) { return row.wins == 0; });
    tally.rows.resize(std::min(tally.rows.size(), kMostRows - match::kSeats));
    for (const match::FinalScore& score : scores) {
        auto row = std::ranges::find(tally.rows, score.name, &TallyRow::name);
        if (row == tally.rows.end()) {
            row = tally.rows.insert(row, {score.name});
        }
        row->wins += score.outcome == match::FinalScore::Outcome::Won ? 1 : 0;
    }
    std::ranges::stable_sort(tally.rows, std::greater{}, &TallyRow::wins);
}

void renameIn(match::Tally& tally, const std::string& former, const std::string& name) {
    if (const auto row = std::ranges::find(tally.rows, former, &TallyRow::name);
        row != tally.rows.end() && std::ranges::count(tally.rows, name, &TallyRow::name) == 0) {
        row->name = name;
    }
}

}  // namespace warren::rooms
