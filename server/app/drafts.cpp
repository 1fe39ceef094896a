#include "server/app/drafts.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "server/game/load.hpp"
#include "server/runtime/secrets.hpp"

namespace warren::app {

std::optional<Refusal> whyNoAuthor(const Session& session, const ServerPolicy& policy) {
    if (!policy.allowsPublishing) {
        return Refusal{Reason::PublishingOff};
    }
    if (session.player().account == 0 || !session.player().hasShownKey) {
        return Refusal{session.player().account == 0 ? Reason::PublishingAsGuest : Reason::KeyNotShown};
    }
    return std::nullopt;
}

players::AccountId authorOf(const Session& session, const ServerPolicy& policy) {
    if (const std::optional<Refusal> why = whyNoAuthor(session, policy)) {
        throw Refusal{*why};
    }
    return session.player().account;
}

void Drafts::handle(Session& session, const Edit& command) {
    if (!session.observer().isFullScreen()) {
        throw Refusal{Reason::NeedsScreen};
    }
    if (!parts_.policy->isOnline) {
        if (parts_.file == nullptr) {
            throw Refusal{Reason::NeedsFile};
        }
        open(session, {"", parts_.file->saved()}, "");
        return;
    }
    const std::string name = command.what.empty() ? game::editedKinds().front() : command.what;
    if (whyNoAuthor(session, *parts_.policy)) {
        openByName(session, name);
    } else {
        // Saving never waits, so an address that has stored too much waits here.
        parts_.budgets->whenStorable(session, 0, [this, &session, name] { openByName(session, name); });
    }
}

void Drafts::openByName(Session& session, const std::string& name) {
    if (game::SharedDraft fresh = game::newDraft(name)) {
        open(session, {randomCode(kCodeLength), std::move(fresh)}, name);
    } else if (isCode(uppered(name), kCodeLength) && !parts_.games->catalogue()->hasName(name)) {
        openByCode(session, uppered(name));
    } else if (parts_.games->isPublished(name)) {
        parts_.games->findPublished(session, name, [this, &session](const storage::PublishedGame& found) {
            const storage::Publication& about = found.about;
            const PublishedName parts = PublishedName::of(about.name);
            // Credit must not give an unlisted game's name away.
            const std::string& source = about.isListed ? about.name : parts.author;
            const bool isOwn = about.author == session.player().account;
            openCopy(session, about.name, found.game, isOwn ? about.credit : source, isOwn ? parts.game : "");
        });
    } else {
        const game::NamedGame& listed = parts_.games->catalogue()->find(name);
        openCopy(session, listed.name, listed.game, listed.name, "");
    }
}

void Drafts::handle(Session& session, const TestDraft& command) const {
    using Level = std::pair<storage::GamePointer, std::string>;
    const Editor& editor = *session.editor();
    if (!editor.draft().hasItem(editor.cursor().level)) {
        game::refuseEdit("There is nothing to collect yet. Place an item first.");
    }
    const auto load = [draft = editor.saving().draft,
                       level = editor.cursor().level](const std::stop_token& /*stop*/) {
        return Level{game::loadFiles(draft->levelFiles(level)), versionOfLevel(*draft, level)};
    };
    runs_.worker->compute(Worker::Lane::Replays, parts_.budgets->replayJobOf(session), load,
                          session.await<Level>([&session, command](Level level) {
                              session.editor()->startTest(std::move(level.first), std::move(level.second),
                                                          command.bots);
                          }));
}

void Drafts::handle(Session& session, const ListDrafts& /*command*/) const {
    parts_.saved->list(authorOf(session, *parts_.policy), session.awaitReply<storage::DraftList>());
}

void Drafts::handle(Session& session, const DiscardDraft& command) {
    const players::AccountId author = authorOf(session, *parts_.policy);
    const std::string code = uppered(command.code);
    closeElsewhere(session, code);
    std::erase_if(unkept_,
                  [&](const Unkept& each) { return each.draft.code == code && each.account == author; });
    parts_.saved->remove(author, code, session.await<bool>([&session](bool /*isGone*/) {
        session.reply(Confirmed{Confirmed::Kind::Discarded});
    }));
}

void Drafts::openByCode(Session& session, const std::string& code) {
    closeElsewhere(session, code);
    if (open_.contains(code)) {
        throw Refusal{Reason::NoSuchDraft, {code}};  // It is somebody else's.
    }
    const auto unkept = std::ranges::find(unkept_, code, [](const Unkept& each) { return each.draft.code; });
    if (unkept != unkept_.end() && (unkept->account == 0 || unkept->account == session.player().account)) {
        storage::SavedDraft draft = std::move(unkept->draft);
        unkept_.erase(unkept);
        open(session, std::move(draft), code).noteUnsaved();
        return;
    }
    if (!session.player().hasShownKey) {
        throw Refusal{Reason::NoSuchDraft, {code}};
    }
    parts_.saved->find(session.player().account, code,
                       session.await<storage::SavedDraft>([this, &session, code](storage::SavedDraft draft) {
                           // Another device may have opened it during the read.
                           if (open_.contains(code)) {
                               throw Refusal{Reason::DraftOpenElsewhere};
                           }
                           open(session, std::move(draft), code);
                       }));
}

void Drafts::openCopy(Session& session, const std::string& name, const storage::GamePointer& game,
                      std::string credit, std::string publishedAs) {
    const auto copy = [game](const std::stop_token& /*stop*/) {
        game::SharedDraft draft = game::loadDraft(game->files());
        checkSizeForServer(*draft);
        return draft;
    };
    const auto next = [this, &session, name, credit = std::move(credit),
                       publishedAs = std::move(publishedAs)](game::SharedDraft draft) {
        open(session, {randomCode(kCodeLength), std::move(draft), credit, publishedAs}, name);
    };
    runs_.worker->compute(Worker::Lane::Replays, parts_.budgets->replayJobOf(session), copy,
                          session.await<game::SharedDraft>(next));
}

Editor& Drafts::open(Session& session, storage::SavedDraft draft, std::string source) {
    open_[draft.code] = {&session};
    Editor::Context context{&runs_,
                            &parts_.budgets->solving(),
                            session.payer(),
                            parts_.file,
                            [&session] { session.observer().detailsChanged(); },
                            [this, &session] { keep(session); },
                            [this, &session] { close(session); }};
    parts_.directory->edit(session,
                           std::make_unique<Editor>(std::move(context), std::move(draft), std::move(source)));
    return *session.editor();
}

// A guest's draft belongs to whoever knows its code.
void Drafts::closeElsewhere(const Session& session, const std::string& code) {
    const auto found = open_.find(code);
    if (found == open_.end()) {
        return;
    }
    Session& other = *found->second.session;
    const players::Player& owner = other.player();
    if (owner.account == 0 || (owner.account == session.player().account && session.player().hasShownKey)) {
        parts_.directory->leave(other);
        other.observer().replied(Refusal{Reason::DraftOpenElsewhere});
    }
}

bool Drafts::keep(Session& session) {
    // A save replaces the last one, so only growth is charged in full.
    constexpr std::size_t kBytesOfSave = 100;
    constexpr std::size_t kDiscountOnRewriting = 16;
    if (whyNoAuthor(session, *parts_.policy)) {
        return false;
    }
    Editor& editor = *session.editor();
    const std::size_t size = storedSizeOf(editor.draft());
    std::size_t& paid = open_.at(editor.saving().code).paid;
    const std::size_t growth = size - std::min(size, paid);
    parts_.budgets->chargeBytes(session, kBytesOfSave + (size / kDiscountOnRewriting) + growth);
    paid = std::max(paid, size);
    parts_.saved->save(session.player().account, editor.saving(), calendar_(), editor.whenKept());
    return true;
}

void Drafts::close(Session& session) {
    constexpr std::size_t kMostUnkept = 256;
    constexpr std::ptrdiff_t kMostOfAddress = 64;
    const Editor& editor = *session.editor();
    // The store may yet refuse a draft that it has never taken, so that one is also held here.
    const bool isSafe = editor.file() != nullptr || !editor.isUnsaved() ||
                        (keep(session) && editor.wasKept() && !editor.trouble());
    open_.erase(editor.saving().code);
    if (isSafe) {
        return;
    }
    const std::string& address = session.origin().address;
    if (std::ranges::count(unkept_, address, &Unkept::address) == kMostOfAddress) {
        unkept_.erase(std::ranges::find(unkept_, address, &Unkept::address));
    } else if (unkept_.size() == kMostUnkept) {
        unkept_.pop_front();
    }
    unkept_.push_back({editor.saving(), address, session.player().account});
}

}  // namespace warren::app
