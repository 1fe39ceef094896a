#pragma once

#include <string>
#include <vector>

#include "server/match/final_scores.hpp"

// A tally goes by name, so that it survives leaving and joining again.

namespace warren::rooms {

void addRound(match::Tally& tally, const std::vector<match::FinalScore>& scores);

/// The wins go with the person, unless the new name has a row of its own.
void renameIn(match::Tally& tally, const std::string& former, const std::string& name);

}  // namespace warren::rooms
