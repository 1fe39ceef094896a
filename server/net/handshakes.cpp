#include "server/net/handshakes.hpp"

#include <algorithm>

namespace warren::net {

void Handshakes::add(const std::string& address, std::shared_ptr<Handshake> handshake) {
    if (size_ >= most_ && size_ > 0) {
        const auto fullest =
            std::ranges::max_element(byAddress_, {}, [](const auto& entry) { return entry.second.size(); });
        const std::shared_ptr<Handshake> oldest = fullest->second.front();
        oldest->close();
    }
    byAddress_[address].push_back(std::move(handshake));
    ++size_;
}

void Handshakes::remove(const std::string& address, const Handshake& handshake) {
    auto& fromThere = byAddress_[address];
    size_ -= std::erase_if(fromThere, [&](const auto& each) { return each.get() == &handshake; });
    if (fromThere.empty()) {
        byAddress_.erase(address);
    }
}

void Handshakes::closeAll() {
    while (!byAddress_.empty()) {
        const std::shared_ptr<Handshake> next = byAddress_.begin()->second.front();
        next->close();
    }
}

}  // namespace warren::net
