#include "server/app/test_play.hpp"

#include "server/match/solo_match.hpp"
#include "server/match/start_match.hpp"

namespace warren::app {
namespace {

// Easy and hard by turns, so that one game shows how the level suits both.
game::Skill skillOfSeat(match::Seat seat) {
    return seat % 2 == 1 ? game::Skill::Easy : game::Skill::Hard;
}

match::Run startTest(const match::RunContext& context, game::NamedGame game, std::size_t bots,
                     std::function<void()> onDue) {
    using enum match::Mode;
    const match::Mode shared = canBePlayedAs(*game.game, Versus) ? Versus : Race;
    match::RunRecord record{std::move(game), bots == 0 ? Solo : shared, {0}, {"you"}, {}};
    for (match::Seat seat = 1; seat <= bots; ++seat) {
        record.firstPlayers.push_back(seat);
        record.names.push_back((skillOfSeat(seat) == game::Skill::Easy ? "easybot" : "hardbot") +
                               std::to_string((seat + 1) / 2));
    }
    record.names.resize(rulesOf(record.mode).seats);
    match::Progress progress = progressOf(record);
    return {context, "", std::move(record), std::move(progress), {}, std::move(onDue)};
}

}  // namespace

TestPlay::TestPlay(const match::RunContext& context, game::NamedGame game, std::size_t bots,
                   const std::string& payer, std::function<void()> onChange)
    : onChange_{std::move(onChange)},
      run_{startTest(context, std::move(game), bots, [this] { note(run_.advance()); })} {
    run_.setSponsor(payer);
    for (match::Seat seat = 1; seat <= bots; ++seat) {
        run_.setBot(seat, skillOfSeat(seat));
    }
}

void TestPlay::act(game::Action action) {
    news_.reset();
    note(run_.hasKeysLeft(0) || run_.solo() != nullptr ? run_.submit(0, action, match::Keyboard::FullScreen)
                                                       : run_.leave(0));
}

void TestPlay::undo() {
    if (!run_.solo()->canUndo()) {
        throw Refusal{Reason::NothingToUndo};
    }
    note(run_.applyNow(match::Event::Kind::Undo));
}

void TestPlay::note(const match::Steps& steps) {
    if (const std::optional<match::News> news = run_.takeNews()) {
        news_ = news;
    }
    for (const match::Step& step : steps) {
        news_ = step.effect.news.empty() ? news_ : step.effect.news.back();
    }
    onChange_();
}

}  // namespace warren::app
