#include "server/net/ssh/host_key.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

#include "server/game/file/small_files.hpp"
#include "server/runtime/secrets.hpp"

namespace warren::net {
namespace {

using SshText = std::unique_ptr<char, decltype(&ssh_string_free_char)>;

std::string newKeyText() {
    ssh_key made = nullptr;
    char* text = nullptr;
    ssh_pki_generate(SSH_KEYTYPE_ED25519, 0, &made);
    if (const SshKey key{made, ssh_key_free};
        ssh_pki_export_privkey_base64(key.get(), nullptr, nullptr, nullptr, &text) != SSH_OK) {
        throw std::runtime_error{"libssh cannot make an Ed25519 host key"};
    }
    return SshText{text, ssh_string_free_char}.get();
}

// Whole or not at all, and never readable by others, which libssh's own export would be.
void writePrivately(const std::string& path, std::string_view text) {
    std::string draft = path + ".XXXXXX";
    errno = ENOSPC;  // A short write sets none.
    const int file = mkstemp(draft.data());
    const bool isWritten = file >= 0 && write(file, text.data(), text.size()) == std::ssize(text) &&
                           fsync(file) == 0 && rename(draft.c_str(), path.c_str()) == 0;
    const int cause = errno;
    close(file);
    if (!isWritten) {
        unlink(draft.c_str());
        throw std::system_error{cause, std::generic_category(), "cannot write the SSH host key " + path};
    }
}

int refuseToAskForPassphrase(const char* /*prompt*/, char* /*answer*/, std::size_t /*size*/, int /*echo*/,
                             int /*verify*/, void* /*data*/) {
    return SSH_ERROR;
}

}  // namespace

HostKey loadHostKey(const std::string& dataFolder) {
    namespace fs = std::filesystem;
    const fs::path path = fs::path{dataFolder} / "ssh_host_ed25519_key";
    if (!fs::exists(fs::symlink_status(path))) {
        writePrivately(path, newKeyText());
    }
    const std::string text = game::readTextFile(path);
    ssh_key read = nullptr;
    ssh_pki_import_privkey_base64(text.c_str(), nullptr, refuseToAskForPassphrase, nullptr, &read);
    SshKey key{read, ssh_key_free};
    if (ssh_key_type(key.get()) != SSH_KEYTYPE_ED25519) {
        throw std::invalid_argument{
            fmt::format("{} is not an Ed25519 private key without a passphrase. Put the right one back, or "
                        "remove it to get a new one; "
                        "ssh will then warn players that the key has changed.",
                        path.string())};
    }
    // A copy from a backup is often left readable. One that is mounted read-only is its owner's business.
    std::error_code readOnly;
    fs::permissions(path, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove, readOnly);
    return {std::move(key), hashOf(text)};
}

std::string fingerprintOf(ssh_key key) {
    unsigned char* hash = nullptr;
    std::size_t size = 0;
    if (ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &size) != SSH_OK) {
        return "";
    }
    const SshText text{ssh_get_fingerprint_hash(SSH_PUBLICKEY_HASH_SHA256, hash, size), ssh_string_free_char};
    ssh_clean_pubkey_hash(&hash);
    return text ? text.get() : "";
}

}  // namespace warren::net
