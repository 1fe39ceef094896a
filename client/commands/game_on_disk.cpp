#include "client/commands/game_on_disk.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <list>

#include "client/files.hpp"
#include "common/home.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/game/load.hpp"

namespace warren::client {
namespace {

namespace fs = std::filesystem;

// For the author, who can still save elsewhere or try again.
auto refusingOnFailure(const auto& step) {
    try {
        return step();
    } catch (const std::runtime_error& error) {
        game::refuseEdit(printable(error.what()));
    }
}

}  // namespace

GameOnDisk::GameOnDisk(const std::string& path, const std::string& kind)
    : path_{path},
      name_{printable(path_.filename().string())},
      recoveryPath_{statePath("unsaved") + '/' + hashOf(fs::weakly_canonical(fs::absolute(path_)).string())} {
    const std::string kinds = join(game::editedKinds(), " or ");
    std::unique_ptr<game::Draft> fresh = game::newDraft(kind, path_.filename().string());
    if (!kind.empty() && !fresh) {
        throw std::invalid_argument{fmt::format("{} is no kind of game; expected {}", quote(kind), kinds)};
    }
    const bool isNew = !fs::exists(path_);
    if (!isNew) {
        read();
    } else if (!fs::is_directory(fs::absolute(path_).parent_path())) {
        throw std::invalid_argument{fmt::format("there is no folder {}", path_.parent_path().string())};
    }
    if (saved_ && fresh && &saved_->kind() != &fresh->kind()) {
        throw std::invalid_argument{
            fmt::format("{} is a game of {}. Leave --kind out.", path, saved_->kind().name)};
    }
    lock();
    recover();
    if (isNew && !fresh && !recovered_) {
        throw std::invalid_argument{
            fmt::format("there is no file {}. For a new one, add --kind {}", path, kinds)};
    }
    if (isNew) {
        fresh = fresh ? std::move(fresh) : game::newDraft(recovered_->kind().name, path_.filename().string());
        listFolder();
        fresh->avoidPaths(taken_);
        saved_ = std::move(fresh);
    }
}

bool GameOnDisk::keepsWork() const {
    std::error_code unknown;
    return fs::exists(recoveryPath_, unknown);
}

// A file that has gone can be written again with nothing lost.
std::string GameOnDisk::changedFile(const game::Draft& draft) const {
    for (const auto& [file, text] : draft.files()) {
        const std::string now = hashOnDisk(file);
        if (const auto before = known_.find(file);
            !now.empty() && now != hashOf(text) && (before == known_.end() || before->second != now)) {
            return printable(file);
        }
    }
    return "";
}

void GameOnDisk::save(const game::SharedDraft& draft) {
    const game::Files files = draft->files();
    refusingOnFailure([&] {
        // So that no limit of the reader's is passed.
        std::ignore = game::loadGame(path_.filename().string(), game::MemoryFiles{files});
        // All are written before any is replaced, and the list of levels is replaced last.
        std::list<StagedFile> staged;
        for (const auto& [file, text] : files) {
            if (hashOnDisk(file) != hashOf(text)) {
                staged.emplace(file == path_.filename() ? staged.end() : staged.begin(), pathOf(file), text);
            }
        }
        for (StagedFile& file : staged) {
            file.commit();
        }
    });
    for (const auto& [file, text] : files) {
        known_[file] = hashOf(text);
    }
    listFolder();
    saved_ = draft;
    keepUnsaved(draft);
}

void GameOnDisk::reload() {
    refusingOnFailure([this] { read(); });
}

// The file is the number of known files, a path and a hash for each, and then the draft's paths and texts.
void GameOnDisk::keepUnsaved(const game::SharedDraft& draft) {
    refusingOnFailure([&] {
        if (draft == saved_) {
            fs::remove(recoveryPath_);
            return;
        }
        std::string bytes;
        WireWriter{bytes}.number(known_.size());
        StagedFile{recoveryPath_, bytes + game::encode(known_) + game::encode(draft->files()),
                   StagedFile::Sync::No}
            .commit();
    });
}

// Two editors would overwrite each other's unsaved work.
void GameOnDisk::lock() {
    makeFolder(fs::path{recoveryPath_}.parent_path());
    const std::string path = recoveryPath_ + ".lock";
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-vararg): the system's interface.
    lock_ = Descriptor{open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)};
    if (!lock_.isOpen()) {
        throw std::system_error{errno, std::generic_category(), "cannot write " + path};
    }
    if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        throw std::runtime_error{
            fmt::format("{} is open in another 'warren edit'. Quit that one first.", path_.string())};
    }
}

void GameOnDisk::read() {
    std::ignore = game::loadGame(path_.string());
    std::unique_ptr<game::Draft> draft = game::loadDraft(path_.string(), game::DiskFiles{});
    known_.clear();
    for (const auto& [file, text] : draft->files()) {
        known_[file] = hashOnDisk(file);
    }
    listFolder();
    saved_ = std::move(draft);
}

void GameOnDisk::recover() {
    if (!keepsWork()) {
        return;
    }
    try {
        const std::string bytes = game::readFile(recoveryPath_, 2 * game::kLargestGame);
        WireReader wire{bytes};
        Hashes known;
        game::Files files;
        for (const std::size_t count = wire.number(bytes.size()); !wire.isAtEnd();) {
            std::string& text = (known.size() < count ? known : files)[std::string{wire.text()}];
            text = wire.text();
        }
        recovered_ = game::loadDraft(path_.filename().string(), game::MemoryFiles{std::move(files)});
        known_ = std::move(known);
    } catch (const std::runtime_error&) {
        throw std::runtime_error{
            fmt::format("the unsaved work on {} cannot be read. To go on without it, remove {}",
                        path_.string(), recoveryPath_)};
    }
}

void GameOnDisk::listFolder() {
    std::set<std::string> taken;
    std::error_code unreadable;
    for (const fs::directory_entry& entry :
         fs::directory_iterator{fs::absolute(path_).parent_path(), unreadable}) {
        taken.insert(entry.path().filename().string());
    }
    taken_ = std::make_shared<const std::set<std::string>>(std::move(taken));
}

std::string GameOnDisk::pathOf(const std::string& file) const {
    return game::pathBeside(path_.string(), file);
}

std::string GameOnDisk::hashOnDisk(const std::string& file) const {
    try {
        return hashOf(game::DiskFiles{}.read(pathOf(file)));
    } catch (const game::FileError&) {
        return "";
    }
}

}  // namespace warren::client
