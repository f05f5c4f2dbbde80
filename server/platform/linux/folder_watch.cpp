// FolderWatch on Linux, with inotify.
#include "server/platform/folder_watch.hpp"

#include <linux/magic.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

namespace server::platform {
namespace {

constexpr std::uint32_t entry_events =
    IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO | IN_DELETE_SELF | IN_MOVE_SELF | IN_UNMOUNT;
/// A program that keeps the file open gives only IN_MODIFY, and one that maps it only IN_CLOSE_WRITE.
constexpr std::uint32_t write_events = IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB;

/// A save is several events, with the file empty or absent in between.
constexpr int milliseconds_to_settle = 50;

/// inotify accepts these, and then reports only what this machine does. WSL mounts Windows' drives with 9P.
bool is_remote(const core::Path& folder) {
  constexpr std::uint32_t ceph = 0x00C36400;
  constexpr std::uint32_t cifs = 0xFF534D42;
  constexpr std::uint32_t fuse = 0x65735546;
  constexpr std::uint32_t smb2 = 0xFE534D42;
  constexpr std::uint32_t virtualbox = 0x786F4256;
  constexpr auto remote_types =
      std::to_array<std::uint32_t>({NFS_SUPER_MAGIC, V9FS_MAGIC, ceph, cifs, fuse, smb2, virtualbox});
  struct statfs system{};
  return statfs(folder.text().c_str(), &system) == 0 &&
         std::ranges::contains(remote_types, static_cast<std::uint32_t>(system.f_type));
}

}  // namespace

class FolderWatch::State {
 public:
  explicit State(Listener listener) : listener_(std::move(listener)) {
    if (events_ >= 0 && stop_ >= 0) thread_ = std::thread{[this] { report_events(); }};
  }

  ~State() {
    eventfd_write(stop_, 1);
    if (thread_.joinable()) thread_.join();
    close(events_);
    close(stop_);
  }

  State(const State&) = delete;
  State& operator=(const State&) = delete;

  Outcome add(const core::Path& path) {
    if (!thread_.joinable()) return Outcome::unavailable;
    remove(path);
    if (is_remote(path)) return Outcome::remote;
    const std::scoped_lock lock{mutex_};
    const int watch = inotify_add_watch(events_, path.text().c_str(), entry_events | write_events | IN_ONLYDIR);
    if (watch < 0) return errno == ENOENT || errno == ENOTDIR ? Outcome::not_a_folder : Outcome::unavailable;
    watches_[path] = watch;
    folders_[watch].insert(path);
    return Outcome::watched;
  }

  void remove(const core::Path& path) {
    const std::scoped_lock lock{mutex_};
    const auto removed = watches_.extract(path);
    if (!removed) return;
    const int watch = removed.mapped();
    folders_[watch].erase(path);
    if (!folders_[watch].empty()) return;
    folders_.erase(watch);
    inotify_rm_watch(events_, watch);
  }

 private:
  void report_events() {
    std::array<pollfd, 2> waits{{{.fd = stop_, .events = POLLIN}, {.fd = events_, .events = POLLIN}}};
    while (true) {
      if (poll(waits.data(), 2, -1) < 0) continue;
      if (poll(waits.data(), 1, milliseconds_to_settle) > 0) return;
      listener_(read_events());
    }
  }

  std::vector<FileEvent> read_events() {
    std::vector<FileEvent> found;
    std::array<char, 65536> bytes{};
    const ssize_t size = read(events_, bytes.data(), bytes.size());
    const std::scoped_lock lock{mutex_};
    inotify_event event{};
    for (std::size_t at = 0; std::cmp_less(at, size); at += sizeof event + event.len) {
      std::memcpy(&event, &bytes[at], sizeof event);
      if ((event.mask & IN_Q_OVERFLOW) != 0) found.emplace_back();
      const auto folders = folders_.find(event.wd);
      if (folders == folders_.end()) continue;
      for (const core::Path& folder : folders->second) {
        found.push_back(
            {event.len > 0 ? folder / &bytes[at + sizeof event] : folder, (event.mask & entry_events) != 0});
      }
    }
    return found;
  }

  Listener listener_;
  int events_ = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
  int stop_ = eventfd(0, EFD_CLOEXEC);
  std::mutex mutex_;
  std::map<core::Path, int> watches_;
  std::map<int, core::PathSet> folders_;  // through links, one folder has several paths
  std::thread thread_;
};

FolderWatch::FolderWatch(Listener listener) : state_(std::make_unique<State>(std::move(listener))) {}
FolderWatch::~FolderWatch() = default;

FolderWatch::Outcome FolderWatch::add(const core::Path& path) { return state_->add(path); }
void FolderWatch::remove(const core::Path& path) { state_->remove(path); }

}  // namespace server::platform
