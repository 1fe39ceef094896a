#include "server/app/publishing.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "server/game/load.hpp"
#include "server/runtime/secrets.hpp"

namespace warren::app {
namespace {

// Through the game, so that no comment and no path of the sender's is kept.
game::SharedDraft draftOfUpload(const game::Files& files) {
    try {
        game::SharedDraft draft = game::loadDraft(game::loadFiles(files)->files());
        checkSizeForServer(*draft);
        return draft;
    } catch (const game::LoadError& error) {
        throw Refusal{Reason::BadUpload, {error.what()}};
    }
}

}  // namespace

struct Publishing::Proof {
    game::SharedDraft draft;
    storage::GamePointer game;
    std::optional<long long> par;
    /// Set if there is a level that neither the solver nor the author has won.
    std::optional<Refusal> doubt;
};

void Publishing::handle(Session& session, const Upload& command) {
    // More than a game of the most levels has.
    constexpr std::size_t kMostFiles = 200;
    std::ignore = authorOf(session, *policy_);
    game::Files files = session.takeUpload();
    files[command.path] += command.text;
    std::size_t bytes = 0;
    for (const auto& [path, text] : files) {
        bytes += path.size() + text.size();
    }
    if (files.size() > kMostFiles) {
        throw Refusal{Reason::TooLarge, {"files"}, kMostFiles};
    }
    if (bytes > kLargestUpload) {
        throw Refusal{Reason::TooLarge, {"bytes"}, kLargestUpload};
    }
    session.setUpload(std::move(files));
}

void Publishing::handle(Session& session, const Publish& command) {
    game::Files upload = session.takeUpload();
    const std::string name = lowered(command.name);
    storage::Publication about{PublishedName{session.player().name, name}.whole(),
                               authorOf(session, *policy_), command.isListed.value_or(true)};
    auto ifPublished =
        command.isListed ? storage::IfPublished::Replace : storage::IfPublished::ReplaceKeepingUnlisted;
    if (name.empty() || name.size() > kLongestName ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
        throw Refusal{Reason::BadGameName, {}, kLongestName};
    }
    if (!games_->isPublished(about.name)) {
        throw Refusal{Reason::GameNameTaken, {about.name}};
    }
    game::SharedDraft draft;
    std::set<std::string> levelsWon;
    if (const Editor* editor = session.editor()) {
        editor->draft().requireItems();
        draft = editor->saving().draft;
        levelsWon = editor->levelsWon();
        about.credit = editor->saving().credit;
        // A slip must not replace another game, whose scores would start again.
        ifPublished = editor->saving().publishedAs == name ? ifPublished : storage::IfPublished::Refuse;
    } else if (upload.empty()) {
        throw Refusal{Reason::NothingUploaded};
    }
    tries_.check(session.payer());
    budgets_->checkSolver(session);
    tries_.charge(session.payer(), kCostOfTry);
    const auto work = [draft, upload = std::move(upload), levelsWon](const std::stop_token& stop) {
        return prove(draft ? draft : draftOfUpload(upload), levelsWon, stop);
    };
    const auto next = [this, &session, about, ifPublished](const Proof& proof) {
        finish(session, about, ifPublished, proof);
    };
    worker_->compute(Worker::Lane::Advice, budgets_->solverJobOf(session), work,
                     session.await<Proof>(next, Session::Wait::Solver));
    session.reply(Thinking{});
}

void Publishing::handle(Session& session, const Unpublish& command) {
    // An author may withdraw a game even once the host has switched publishing off.
    const players::AccountId author =
        session.player().hasShownKey ? session.player().account : authorOf(session, *policy_);
    const std::string name = command.game.find('/') == std::string::npos
                                 ? PublishedName{session.player().name, command.game}.whole()
                                 : command.game;
    store_->published().withdraw(name, author, session.await<std::string>([&session](std::string gone) {
        session.reply(Confirmed{Confirmed::Kind::Withdrawn, std::move(gone)});
    }));
}

void Publishing::handle(Session& session, const ListPublished& command) {
    const bool isOwn = command.order == storage::PublishedPage::Order::Own;
    const players::AccountId author =
        isOwn && !session.player().hasShownKey ? authorOf(session, *policy_) : session.player().account;
    store_->published().list({command.order, command.page, session.observer().isFullScreen()}, author,
                             session.awaitReply<storage::PublishedPage>());
}

Publishing::Proof Publishing::prove(const game::SharedDraft& draft, const std::set<std::string>& levelsWon,
                                    const std::stop_token& stop) {
    constexpr std::chrono::seconds kTimeForProof{3};
    Proof proof{draft, game::loadFiles(draft->files()), std::nullopt, std::nullopt};
    std::ignore = proof.game->version();
    game::SearchBudget budget{kTimeForProof, stop};
    const std::vector<game::Solution> levels = solveGame(*proof.game, budget);
    for (std::size_t level = 0; level < levels.size(); ++level) {
        const auto number = static_cast<long long>(levels.size() > 1 ? level + 1 : 0);
        if (levels[level].verdict == game::Verdict::Unwinnable) {
            throw Refusal{Reason::CannotBeWon, {}, number};
        }
        if (!proof.doubt && !levels[level].wins() && !levelsWon.contains(versionOfLevel(*draft, level))) {
            proof.doubt = Refusal{Reason::NotProven, {}, number};
        }
    }
    if (const game::Solution total = totalOf(levels); total.verdict == game::Verdict::Optimal) {
        proof.par = total.cost;
    }
    return proof;
}

void Publishing::finish(Session& session, storage::Publication about, storage::IfPublished ifPublished,
                        const Proof& proof) {
    // They may have been logged out, or forgotten, while the solver worked.
    if (authorOf(session, *policy_) != about.author) {
        throw Refusal{Reason::PublishingAsGuest};
    }
    const std::string name = PublishedName::of(about.name).game;
    budgets_->chargeBytes(session, storedSizeOf(*proof.draft));
    if (proof.doubt && session.editor() != nullptr) {
        throw Refusal{*proof.doubt};
    }
    if (proof.doubt) {
        const std::string code = randomCode(Drafts::kCodeLength);
        store_->drafts().save(about.author, {code, proof.draft, "", name}, calendar_(),
                              session.await<bool>([code, level = proof.doubt->number()](bool /*isSaved*/) {
                                  throw Refusal{Reason::KeptAsDraft, {code}, level};
                              }));
        return;
    }
    about.par = proof.par;
    about.date = calendar_();
    const auto next = [this, &session, name](storage::Publication published) {
        if (Editor* editor = session.editor()) {
            editor->notePublished(name);
        }
        log_({Activity::Kind::Published, session.player().person(), published.name});
        session.reply(std::move(published));
    };
    store_->published().publish({std::move(about), proof.game}, ifPublished,
                                session.await<storage::Publication>(next));
}

}  // namespace warren::app
