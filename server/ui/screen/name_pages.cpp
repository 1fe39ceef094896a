#include <fmt/core.h>

#include "common/layout.hpp"
#include "common/text.hpp"
#include "server/ui/screen/pages.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {

void Pages::claim() {
    if (players::guestNumberOf(visitor().player().name)) {
        navigator_->ask(
            "The name to keep", [](std::string name) { return app::ClaimName{std::move(name)}; }, "");
    } else {
        navigator_->run(app::ClaimName{});
    }
}

void Pages::openAnswer(const app::Reply& reply, bool isRemembered) {
    if (const auto* published = std::get_if<storage::Publication>(&reply)) {
        openPublication(*published);
    }
    const auto* login = std::get_if<app::LoggedIn>(&reply);
    const bool showsKey = login != nullptr && login->kind != app::LoggedIn::Kind::ByKey &&
                          !login->key.empty() &&
                          (login->kind != app::LoggedIn::Kind::ByLink || !isRemembered);
    if (!showsKey && !std::holds_alternative<app::LinkCode>(reply)) {
        return;
    }
    std::string text = describe(reply, visitor());
    text += showsKey && isRemembered ? "This device remembers it, and logs in by itself.\n" : "";
    open([this, text, showsKey] {
        Menu menu{showsKey ? "Your key" : "Link another device"};
        for (const std::string_view line : split(text, '\n')) {
            menu.addText(
                wrapped(line, line.find("login ") != std::string_view::npos ? Style::Bold : Style::Plain));
        }
        menu.addText(Line{});
        menu.addChoice("Done", [this] { navigator_->pop(); });
        return menu;
    });
}

Menu Pages::ownName() {
    const players::Player& player = visitor().player();
    const bool isClaimed = player.account != 0;
    Menu menu{fmt::format("You are {}", player.name)};
    menu.addText({lineOf(isClaimed ? "That name is yours, with its scores."
                                   : "Until you claim a name, anyone may use it while you are away."),
                  Line{}});
    if (!isClaimed) {
        addQuestion<app::Rename>(menu, "Change my name", "Your name");
        menu.addChoice("Claim my name, with no password or email", [this] { claim(); });
    }
    if (player.hasShownKey) {
        addCommand(menu, "Link another device", app::LinkDevice{});
        menu.addChoice("My devices and their keys", [this] { openKeys(); });
    } else {
        addQuestion<app::LogIn>(menu, "Log in with a key or a link code", "Your key or code");
    }
    if (isClaimed) {
        addCommand(menu, "Log out", app::LogOut{});
    }
    return menu;
}

void Pages::openKeys() {
    navigator_->request(app::ListKeys{}, [this](const app::Reply& reply) {
        open([this, list = std::get<app::KeyList>(reply)] {
            Menu menu{"Your keys: choose one to withdraw it"};
            for (const players::LoginKey& key : list.keys) {
                addCommand(menu, rowOf(key, list), app::RevokeKey{key.number});
            }
            return menu;
        });
    });
}

}  // namespace warren::ui
