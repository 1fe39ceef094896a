#include "server/net/ssh/ssh_transport.hpp"

#include <boost/asio/post.hpp>

#include "common/exit_status.hpp"

namespace warren::net {
namespace {

// A key takes a tenth of this. A change of keys, or a heap of tiny packets, takes more.
constexpr std::chrono::microseconds kSlowPoll{100};
constexpr int kCostOfSlowPoll = 20;
// libssh keeps whatever the socket will not take, so it is given a little at a time.
constexpr std::size_t kLargestPiece = std::size_t{4} << 10U;
constexpr std::array kMarks{dialect::kMarkOfNotice, dialect::kMarkOfOutput};

ExitStatus statusAfter(CloseReason reason) {
    if (reason == CloseReason::Done) {
        return ExitStatus::Done;
    }
    return reason == CloseReason::Refused ? ExitStatus::BadInput : ExitStatus::Failed;
}

}  // namespace

void SshTransport::read(std::shared_ptr<Listener> listener) {
    reader_ = std::move(listener);
    settle();
}

std::optional<std::size_t> SshTransport::write(std::string_view bytes) {
    const TimeSlice slice{*parts_->context().alarms};
    std::string_view rest = bytes;
    while (!rest.empty() && !session_->isOver()) {
        const std::size_t mark =
            followsMarks_ ? rest.substr(0, kLargestPiece).find_first_of({kMarks.data(), kMarks.size()})
                          : kLargestPiece;
        if (mark == 0) {
            toStderr_ = rest.front() == dialect::kMarkOfNotice;
            rest.remove_prefix(1);
            continue;
        }
        if (!session_->canWrite()) {
            break;
        }
        rest.remove_prefix(session_->write(rest.substr(0, std::min(mark, kLargestPiece)), toStderr_));
        if (!rest.empty() && slice.isOver()) {
            break;
        }
    }
    settle();
    return session_->isOver() ? std::nullopt : std::optional{bytes.size() - rest.size()};
}

void SshTransport::awaitWritable(std::shared_ptr<Listener> listener) {
    writer_ = std::move(listener);
    settle();
}

void SshTransport::awaitHangUp(std::shared_ptr<Listener> listener) {
    awaitsHangUp_ = std::move(listener);
    settle();
}

void SshTransport::endOutput(CloseReason reason) {
    hasExited_ = true;
    session_->exit(static_cast<int>(statusAfter(reason)));
    settle();
}

void SshTransport::close() {
    watch({});
    session_.reset();
    reader_.reset();
    writer_.reset();
    awaitsHangUp_.reset();
}

void SshTransport::ready(SocketPoller::Readiness /*readiness*/) {
    const std::shared_ptr<SshTransport> self = shared_from_this();
    const bool isAwaited =
        writer_ || awaitsHangUp_ || session_->hasUnsent() || (reader_ && !session_->hasInput());
    if (!isAwaited) {
        watch({});
    } else if (parts_->context().alarms->now() < costlyUntil_) {
        awaitsTurn_ = true;
        watch({});
        parts_->context().scheduler->add(self, ConnectionScheduler::Rank::Asker);
    } else {
        poll();
        tellListeners();
    }
}

void SshTransport::takeTurn() {
    awaitsTurn_ = false;
    if (session_) {
        poll();
        settle();
    }
}

void SshTransport::poll() {
    const Alarms& clock = *parts_->context().alarms;
    const Time start = clock.now();
    session_->poll();
    if (const Duration taken = clock.now() - start; taken > kSlowPoll) {
        costlyUntil_ = start + (kCostOfSlowPoll * taken);
    }
    if (session_->isOver()) {
        watch({});
    }
}

void SshTransport::settle() {
    // Nothing is read while output is stuck, since each request would add an answer to it. Otherwise the
    // socket stays watched between one read and the next, until input comes that nobody has asked for.
    const bool isStuck = session_->hasUnsent();
    const bool wantsInput = watched_.toRead || writer_ || awaitsHangUp_ || (reader_ && !session_->hasInput());
    watch(session_->isOver() || awaitsTurn_ ? SocketPoller::Readiness{}
                                            : SocketPoller::Readiness{wantsInput && !isStuck, isStuck});
    if ((hasNewsForReader() || hasNewsForWriter() || hasNewsOfHangUp()) && !std::exchange(willTell_, true)) {
        asio::post(parts_->executor, [self = shared_from_this()] {
            self->willTell_ = false;
            self->tellListeners();
        });
    }
}

void SshTransport::watch(SocketPoller::Readiness wanted) {
    if (wanted != std::exchange(watched_, wanted)) {
        parts_->poller->watch(socket_, *this, wanted);
    }
}

bool SshTransport::hasNewsForReader() const {
    return reader_ && (session_->hasInput() || session_->wasResized() || session_->isOver() ||
                       (session_->hasInputEnded() && !hasExited_));
}

bool SshTransport::hasNewsForWriter() const {
    return writer_ && (session_->isOver() || session_->canWrite());
}

bool SshTransport::hasNewsOfHangUp() const {
    return awaitsHangUp_ && (session_->isOver() || session_->hasInputEnded());
}

// Any of them may close it, and then no listener is left.
void SshTransport::tellListeners() {
    if (hasNewsForReader()) {
        tellReader();
    }
    if (hasNewsForWriter()) {
        std::exchange(writer_, nullptr)->writable();
    }
    if (hasNewsOfHangUp()) {
        std::exchange(awaitsHangUp_, nullptr)->hungUp();
    }
    if (session_) {
        settle();
    }
}

void SshTransport::tellReader() {
    if (session_->isOver()) {
        std::exchange(reader_, nullptr)->received({}, Status::Failed);
    } else if (session_->wasResized()) {
        reader_->resized(session_->takeWindow());
    } else {
        // After the exit nobody wants it, and it must not keep the client's goodbye from being read.
        lastRead_ = session_->takeInput(hasExited_ ? std::string::npos : kReadSize);
        if (session_->isOver()) {
            watch({});
            lastRead_.clear();
        }
        const Status ending = session_->isOver() ? Status::Failed : Status::Ended;
        std::exchange(reader_, nullptr)->received(lastRead_, lastRead_.empty() ? ending : Status::Open);
    }
}

}  // namespace warren::net
