#include <fmt/core.h>

#include "common/text.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {

std::string resultOf(const game::Review& review, const game::Game& game) {
    const std::string_view unit = game.kind().unit;
    if (review.outcome != game::Outcome::Won) {
        return fmt::format("{} after {}.", review.outcome == game::Outcome::Lost ? "Lost" : "Given up",
                           counted(review.moves, unit));
    }
    if (!review.par) {
        return fmt::format("Won in {}; par is unknown.", counted(review.moves, unit));
    }
    return fmt::format(
        "Won in {}.",
        comparedWithPar(review.moves, {game::Verdict::Optimal, {}, *review.par, *review.par, {}}, unit));
}

std::string lossOf(const game::Finding& finding) {
    using enum game::Finding::Kind;
    switch (finding.kind) {
        case Cost: return fmt::format("move {} cost {}", finding.move, finding.cost);
        case CostAtLeast: return fmt::format("move {} cost at least {}", finding.move, finding.cost);
        case Fatal: return fmt::format("move {} cost the win", finding.move);
        case NoWinAfter: return fmt::format("no win was left after move {}", finding.move);
        case HopelessLevel: return fmt::format("level {} cannot be won", finding.level + 1);
        case Unknown: break;
    }
    return finding.move == finding.lastMove
               ? fmt::format("move {}: unknown", finding.move)
               : fmt::format("moves {} to {}: unknown", finding.move, finding.lastMove);
}

std::string describe(const game::Finding& finding, const game::Review& review) {
    using enum game::Finding::Kind;
    // Where left and right are turns, the word alone would be taken for one.
    const std::string advice =
        fmt::format("{}{} was {}", review.hasTurns ? "a step " : "", nameOf(finding.better.direction),
                    finding.better.isBest ? "best" : "better");
    switch (finding.kind) {
        case Cost:
        case CostAtLeast: return fmt::format("{}; {}", lossOf(finding), advice);
        case Fatal: return fmt::format("{}: no win was left after it; {}", lossOf(finding), advice);
        case NoWinAfter: return lossOf(finding) + "; whether one was before is unknown";
        case Unknown:
            return lossOf(finding) +
                   (finding.cost > 0 ? fmt::format(", but at least {} in all", finding.cost) : "");
        case HopelessLevel: break;
    }
    return lossOf(finding);
}

Parts partsOf(const app::RunReview& reply) {
    return [reply, next = std::size_t{0}]() mutable -> std::string {
        const game::Game& game = *reply.game.game;
        const std::vector<game::Finding>& findings = reply.review->findings;
        if (next++ == 0) {
            return fmt::format("Review of {}. {}\n{}", reply.game.name, resultOf(*reply.review, game),
                               findings.empty() ? fmt::format("{}\n", kNoFindings) : "");
        }
        const std::size_t index = next - 2;
        if (index >= findings.size()) {
            return "";
        }
        const bool beginsLevel = game.description().levels > 1 &&
                                 (index == 0 || findings[index - 1].level != findings[index].level);
        return fmt::format("{}{}\n", beginsLevel ? fmt::format("Level {}\n", findings[index].level + 1) : "",
                           describe(findings[index], *reply.review));
    };
}

std::string reviewingAt(int percent) {
    return fmt::format("Reviewing... {}%", percent);
}

}  // namespace warren::ui
