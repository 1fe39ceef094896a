#include "client/commands/login_file.hpp"

#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "client/files.hpp"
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

    StagedFile{path, text, StagedFile::Sync::Yes, S_IRUSR | S_IWUSR}.commit();
    fsync(fileno(folder.get()));
}

}  // namespace warren::client
