#pragma once

#include <string>

#include "tests/support/clients.hpp"

namespace warren::test {

inline void allowPublishing(FakeServer& server) {
    server.app().replace(smallCatalogue(), {.allowsPublishing = true});
}

/// Someone in the editor, on a full screen.
class Author : public NativeClient {
public:
    /// A guest, unless there is a key.
    Author(FakeServer& server, const std::string& what, const std::string& key = "")
        : NativeClient{server,
                       {Display::FullScreen, "", "edit " + what, true},
                       key.empty() ? "" : "login " + key + '\n'},
          server_{&server} {}

    /// Returns the screen, once the worker has done all that this leads to.
    std::string draw(std::string_view keys, Duration time = {}) {
        type(keys);
        server_->wait(time);
        return screen();
    }

    /// In the menu that is open.
    std::string choose(const std::string& label) {
        constexpr int kMostRows = 40;
        press(Key::Home);
        for (int row = 0; screen().find("> " + label) == std::string::npos; ++row) {
            if (row == kMostRows) {
                throw std::logic_error{"no " + label + " in " + screen()};
            }
            press(Key::Down);
        }
        return draw("\r");
    }

    std::string chooseInMenu(const std::string& label) {
        press(Key::Escape);
        return choose(label);
    }

private:
    FakeServer* server_;
};

}  // namespace warren::test
