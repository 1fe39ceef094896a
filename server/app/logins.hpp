#pragma once

#include <map>
#include <string>

#include "server/app/chat.hpp"

namespace warren::app {

/// Claimed names, and the keys that log in to them.
class Logins {
public:
    static constexpr std::chrono::minutes kLinkWorksFor{10};

    /// What it uses of the application.
    struct Parts {
        Directory* directory = nullptr;
        Chat* chat = nullptr;
        players::Players* players = nullptr;
        players::Accounts* accounts = nullptr;
        const players::Bans* bans = nullptr;
        DailyHints* hints = nullptr;
        storage::Store* store = nullptr;
    };

    Logins(const Parts& parts, const Alarms& clock, Calendar calendar, ActivityLog log);

    /// Takes a key or a link's code. Throws `Refusal`.
    LoggedIn logIn(Session& session, std::string_view secret);
    /// For a session that has one. Does nothing if it is nobody's yet. Throws `Refusal`.
    void logInByPublicKey(Session& session);

    /// Withdraws all its keys, and returns a new one.
    [[nodiscard]] players::Accounts::NewKey replaceKeys(players::Account& account,
                                                        const Session* asker = nullptr);
    /// Makes a guest of each connection under that name, except `asker`. With a `key`, only of those who came
    /// by it.
    void takeName(const std::string& name, players::KeyId key = 0, const Session* asker = nullptr) const;

    void handle(Session& session, const ClaimName& command);
    void handle(Session& session, const LogIn& command) { session.reply(logIn(session, command.key)); }
    void handle(Session& session, const LogOut& command) const;
    void handle(Session& session, const LinkDevice& command);
    void handle(Session& session, const ListKeys& command);
    void handle(Session& session, const RevokeKey& command);

private:
    struct Link {
        players::AccountId account = 0;
        /// The link is void once this has been withdrawn.
        players::KeyId madeBy = 0;
        Time expires;
    };

    /// Notes when the key with that hash was last used.
    [[nodiscard]] players::KeyId use(players::Account& account, const std::string& hash) const;
    /// Makes the session's SSH key one of the account's. Nothing if it has none, or that cannot be.
    [[nodiscard]] std::optional<players::KeyId> attachPublicKey(Session& session,
                                                                players::Account& account) const;
    /// Takes it from whichever account has it. False if it is that account's only key, and so must stay.
    bool detachPublicKey(Session& session) const;
    /// Throws `Refusal` unless they have logged in with a key.
    [[nodiscard]] players::Account& accountOf(const Session& session) const;
    /// Throws `Refusal`, and counts the guess, unless there is such a link.
    [[nodiscard]] players::Account& accountOfLink(const Session& session, const std::string& hash);
    void enter(Session& session, const players::Account& account, players::KeyId key) const;
    void makeGuest(Session& session) const;

    Parts parts_;
    const Alarms* clock_;
    Calendar calendar_;
    ActivityLog log_;
    /// By the hash of the code. An account has at most one.
    std::map<std::string, Link> links_;
    std::map<players::AccountId, std::string> linkOfAccount_;
    GuessLimit guesses_{*clock_, Reason::TooManyGuesses};
    Throttle claims_;
};

}  // namespace warren::app
