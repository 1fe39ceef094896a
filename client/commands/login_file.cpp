#include "client/commands/login_file.hpp"

#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "common/home.hpp"
#include "common/names.hpp"
#include "common/text.hpp"
#include "server/game/file/file_source.hpp"
#include "server/game/file/source_file.hpp"

namespace warren::client {
namespace {

std::filesystem::path loginsPath() {
    return statePath("logins");
}

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

void checkWriting(bool hasWorked, const std::string& path) {
    if (!hasWorked) {
        throw std::system_error{errno, std::generic_category(), path};
    }
}

// Whole or not at all, and never readable by others, not even for a moment.
void replacePrivately(const std::string& path, std::string_view text) {
    std::string draft = path + ".XXXXXX";
    const int descriptor = mkstemp(draft.data());
    const OpenFile file{descriptor < 0 ? nullptr : fdopen(descriptor, "w"), std::fclose};
    checkWriting(file != nullptr, path);
    try {
        checkWriting(std::fwrite(text.data(), 1, text.size(), file.get()) == text.size() &&
                         std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0 &&
                         std::rename(draft.c_str(), path.c_str()) == 0,
                     path);
    } catch (const std::system_error&) {
        unlink(draft.c_str());
        throw;
    }
}

}  // namespace

LoginFile::LoginFile(std::string_view server, const std::string& name) : server_{lowered(server)} {
    try {
        for (const Entry& entry : read()) {
            if (entry.server == server_ && (name.empty() || isSameName(name, entry.login.name))) {
                current_ = entry.login;
            }
        }
    } catch (const std::runtime_error& error) {
        problem_ = fmt::format("cannot read the remembered names: {}", error.what());
    }
}

void LoginFile::keep(const Remember& login) {
    const Remember next{login.name,
                        login.key.empty() && login.name == current_.name ? current_.key : login.key};
    try {
        rewrite(next);
    } catch (const std::runtime_error& error) {
        problem_ = fmt::format("cannot remember your name: {}.{}", error.what(),
                               next.key.empty() ? "" : " To log in next time: login " + next.key);
    }
    current_ = next;
}

std::vector<LoginFile::Entry> LoginFile::read() {
    constexpr std::size_t kLargest = std::size_t{1} << 20U;
    const std::string path = loginsPath();
    std::vector<Entry> entries;
    if (!std::filesystem::exists(path)) {
        return entries;
    }
    try {
        const game::SourceFile file{path, game::readFile(path, kLargest)};
        for (const game::SourceLine& line : file.lines()) {
            std::string_view rest = line.text;
            entries.push_back(
                {lowered(takeWord(rest)), {std::string{takeWord(rest)}, std::string{takeWord(rest)}}});
        }
    } catch (const std::runtime_error& error) {
        throw std::runtime_error{fmt::format("{}: {}", path, error.what())};
    }
    return entries;
}

void LoginFile::rewrite(const Remember& login) {
    const std::filesystem::path path = loginsPath();
    std::filesystem::create_directories(path.parent_path());
    // Two terminals may do this at once.
    const OpenFile folder{std::fopen(path.parent_path().c_str(), "re"), std::fclose};
    checkWriting(folder != nullptr && flock(fileno(folder.get()), LOCK_EX) == 0, path.parent_path());

    std::vector<Entry> entries = read();
    // A key goes only when its owner logs out or replaces it, since it may be the only one.
    std::erase_if(entries, [&](const Entry& entry) {
        const bool isReplaced = login.name.empty() ? entry.login.name == current_.name
                                                   : entry.login.name == login.name && !login.key.empty();
        return entry.server == server_ && (entry.login.key.empty() || isReplaced);
    });
    // After a logout, a line without a name keeps an earlier one from being used.
    entries.push_back({server_, login});
    std::string text;
    for (const auto& [server, each] : entries) {
        text.append(trim(fmt::format("{} {} {}", server, each.name, each.key))).append("\n");
    }

    replacePrivately(path, text);
    fsync(fileno(folder.get()));
}

}  // namespace warren::client
