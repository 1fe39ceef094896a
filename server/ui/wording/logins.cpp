#include <fmt/core.h>

#include "server/ui/wording/wording.hpp"

namespace warren::ui {

std::string describe(const app::LoggedIn& reply) {
    using enum app::LoggedIn::Kind;
    constexpr std::string_view kKeepIt =
        "Keep that key safe: it is not shown again, and there is no password.";
    const std::string_view aboutSsh =
        reply.hasPublicKey ? "Your SSH key logs you in from now on, with nothing to type.\n" : "";
    switch (reply.key.empty() ? ByKey : reply.kind) {
        case Claimed:
            return fmt::format("The name {} is yours. To log in elsewhere: login {}\n{}\n{}", reply.name,
                               reply.key, kKeepIt, aboutSsh);
        case ByLink:
            return fmt::format("{}{}.\nThis device has a key of its own. Next time: login {}\n", kYouAre,
                               reply.name, reply.key);
        case KeyReplaced:
            return fmt::format("That was your only key, so it is replaced. From now on: login {}\n{}\n",
                               reply.key, kKeepIt);
        case ByKey: break;
    }
    return fmt::format("{}{}.\n{}", kYouAre, reply.name, aboutSsh);
}

std::string describe(const app::LinkCode& reply) {
    return fmt::format("On the other device, within {} minutes: login {}\n",
                       app::Logins::kLinkWorksFor.count(), reply.code);
}

std::string describe(const app::KeyList& reply) {
    std::string text;
    for (const players::LoginKey& key : reply.keys) {
        text += fmt::format("  {}\n", rowOf(key, reply));
    }
    return text;
}

std::string describe(const app::KeyRevoked& reply, const players::Player& asker) {
    return fmt::format("Key {} no longer works.{}\n", reply.number,
                       reply.wasInUse ? fmt::format(" {}{}.", kYouAre, asker.name) : "");
}

std::string rowOf(const players::LoginKey& key, const app::KeyList& list) {
    constexpr int kFingerprintShown = 18;
    return fmt::format("{:<2} {} {}, last used {} UTC{}", key.number,
                       key.isForSsh() ? shortened(key.hash, kFingerprintShown) : "made", dayOf(key.made),
                       minuteOf(key.lastUsed), key.id == list.inUse ? " (this one)" : "");
}

}  // namespace warren::ui
