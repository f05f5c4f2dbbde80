#include "server/lsp/indexing_progress.hpp"

#include <fmt/format.h>
#include <utility>

namespace server {
namespace {

/// Fewer are read before anybody could read the message.
constexpr std::size_t min_shaders_for_progress = 32;
constexpr std::size_t percentage_step = 10;

}  // namespace

void IndexingProgress::advance(std::size_t unread) {
  if (!task_ && unread >= min_shaders_for_progress && client_->supports("/window/workDoneProgress")) begin();
  if (!task_) return;
  const std::size_t read = task_->read++;
  const std::size_t percentage = 100 * read / (read + unread);
  if (percentage < task_->percentage + percentage_step) return;
  task_->percentage = percentage;
  send({{"kind", "report"},
        {"message", fmt::format("{} of {}", read, read + unread)},
        {"percentage", percentage}});
}

void IndexingProgress::finish() {
  if (task_) send({{"kind", "end"}});
  task_.reset();
}

void IndexingProgress::begin() {
  task_ = std::make_shared<Task>(fmt::format("shadelens/indexing/{}", ++tasks_));
  connection_->request("window/workDoneProgress/create", {{"token", task_->token}},
                       [this, task = task_](const protocol::Json&) {
                         task->is_created = true;
                         flush(*task);
                       });
  send({{"kind", "begin"}, {"title", "Indexing shaders"}, {"percentage", 0}});
}

void IndexingProgress::send(protocol::Json value) {
  task_->unsent.push_back(std::move(value));
  if (task_->is_created) flush(*task_);
}

void IndexingProgress::flush(Task& task) {
  for (protocol::Json& value : std::exchange(task.unsent, {}))
    connection_->notify("$/progress", {{"token", task.token}, {"value", std::move(value)}});
}

}  // namespace server
